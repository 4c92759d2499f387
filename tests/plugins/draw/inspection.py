"""Reads a picture back from its SVG, and finds where things in it collide."""

import re
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

# Of DejaVu Sans Mono, the widest of the fonts, as shares of the font's size.
ADVANCE, ASCENT, DESCENT = 0.603, 0.76, 0.2


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def texts(svg):
    return [element.text for element in elements(svg, "text")]


def polygons(svg):
    return [(element.get("points"), element.get("fill")) for element in elements(svg, "polygon")]


def of_class(svg, name):
    return [element for element in elements(svg, "*") if element.get("class") == name]


def numbers(text):
    return list(map(float, re.findall(r"-?[0-9.]+", text)))


class Area(NamedTuple):
    name: str
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x, y):
        return self.left < x < self.right and self.top < y < self.bottom

    def meets(self, other):
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def contains(self, other):
        return self.holds(other.left, other.top) and self.holds(other.right, other.bottom)


class Chart:
    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.page = Area("the page", *numbers(root.get("viewBox")))
        self.width, self.height = int(root.get("width")), int(root.get("height"))
        self.labels, self.cards, self.pictures, self.belts = [], [], [], []
        self._read(root, 0, 0)

    def faults(self):
        boxes = self.cards + self.pictures
        pairs = [*combinations(self.labels + self.pictures, 2), *combinations(boxes, 2)]
        pairs += [(c, text) for c in self.cards for text in self.labels if not c.contains(text)]
        found = [f"{one.name} overlaps {other.name}" for one, other in pairs if one.meets(other)]
        for area in boxes + self.labels:
            if not self.page.contains(area):
                found.append(f"{area.name} leaves the page")
            near = (
                belt for belt in self.belts if belt[0][0] < area.right and belt[-1][0] > area.left
            )
            if any(area.holds(*point) for belt in near for point in belt):
                found.append(f"a belt runs through {area.name}")
        return found

    def crossings(self):
        """The pairs of belts that span one gap, and change places in it."""
        return sum(
            (one[0][1] - other[0][1]) * (one[-1][1] - other[-1][1]) < 0
            for one, other in combinations(self.belts, 2)
            if (one[0][0], one[-1][0]) == (other[0][0], other[-1][0])
        )

    def _read(self, element, x, y):
        tag, role = element.tag.partition("}")[2], element.get("class")
        if element.get("transform", "").startswith("translate"):
            right, down, *_ = numbers(element.get("transform"))
            x, y = x + right, y + down
        if tag == "text":
            size = float(element.get("font-size"))
            width = len(element.text) * size * ADVANCE
            left = x + float(element.get("x")) - width / 2 * (element.get("text-anchor") != "start")
            y += float(element.get("y"))
            self.labels.append(
                Area(element.text, left, y - ASCENT * size, left + width, y + DESCENT * size)
            )
        elif role == "machine":
            left, top, width, height = (
                float(element.get(a)) for a in ("x", "y", "width", "height")
            )
            self.cards.append(Area("a card", x + left, y + top, x + left + width, y + top + height))
        elif role == "shape":
            reach = 11.4 * numbers(element[1].get("transform"))[2]
            self.pictures.append(Area(element[0].text, x - reach, y - reach, x + reach, y + reach))
        elif role == "trash":
            self.pictures.append(Area("a trash can", x - 7, y - 9, x + 7, y + 8))
        elif role == "belt":
            self.belts.append([(x + dx, y + dy) for dx, dy in points_along(element.get("d"))])
        else:
            for child in element:
                self._read(child, x, y)


def points_along(path):
    points = []
    for command, arguments in re.findall("([A-Za-z])([^A-Za-z]*)", path):
        values = numbers(arguments)
        if command == "M":
            points.append(tuple(values))
            continue
        x, y = points[-1]
        if command == "C":
            controls = [(x, y), *zip(values[::2], values[1::2], strict=True)]
        else:
            end = {"H": (values[0], y), "h": (x + values[0], y), "v": (x, y + values[0])}[command]
            controls = [(x, y), (x, y), end, end]
        for t in (step / 32 for step in range(1, 33)):
            weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            axes = zip(*controls, strict=True)
            points.append(tuple(round(sum(map(float.__mul__, weights, a)), 3) for a in axes))
    return points
