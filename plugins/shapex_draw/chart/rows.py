"""Chooses each node's height, so that as many belts as possible run straight."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from shapex_draw.chart.nodes import Link, Node

_SPACING = 14
_SCREEN_HEIGHT = 720
_MOST_GROWTH = 1.25
_RELAXATIONS = 4


def straighten(columns: Sequence[Sequence[Node]], links: Sequence[Link]) -> None:
    rows = _Rows(columns)
    # Long belts matter most. Then come those near the goal, where the eye ends up.
    by_worth = sorted(links, key=lambda link: sum(port.node.is_lane for port in link))
    for link in reversed(by_worth):
        rows.try_to_level(link)
    for _ in range(_RELAXATIONS):
        rows.relax(links)
    top = min(column[0].y - column[0].above for column in columns)
    for column in columns:
        for node in column:
            node.y -= top


class _Rows:
    """Keeps every node as high as the nodes above it and the straight belts allow."""

    def __init__(self, columns: Sequence[Sequence[Node]]) -> None:
        self._pushes: dict[Node, list[tuple[Node, int]]] = {n: [] for c in columns for n in c}
        """For each node, others and how far below it they must be at least."""
        self._block = {node: [node] for node in self._pushes}
        """The nodes that straight belts tie to each."""
        self._neighbours: dict[Node, list[tuple[Node, int]]] = {n: [] for n in self._pushes}
        for column in columns:
            column[0].y = column[0].above
            for upper, lower in pairwise(column):
                distance = upper.below + _SPACING + lower.above
                lower.y = upper.y + distance
                self._pushes[upper].append((lower, distance))
                self._neighbours[upper].append((lower, distance))
                self._neighbours[lower].append((upper, -distance))
        tallest = max(column[-1].y + column[-1].below for column in columns)
        self._floor = max(_SCREEN_HEIGHT, int(tallest * _MOST_GROWTH))

    def try_to_level(self, link: Link) -> None:
        higher, lower = sorted(link, key=lambda port: port.y)
        if not self._push(higher.node, lower.y - higher.offset, fixed=lower.node):
            return
        self._pushes[higher.node].append((lower.node, higher.offset - lower.offset))
        self._pushes[lower.node].append((higher.node, lower.offset - higher.offset))
        small, large = sorted((self._block[port.node] for port in link), key=len)
        if small is not large:
            large += small
            self._block.update(dict.fromkeys(small, large))

    def relax(self, links: Sequence[Link]) -> None:
        """Slide each block towards those that it has belts to, as far as there is room."""
        bent: dict[Node, list[Link]] = {block[0]: [] for block in self._block.values()}
        for start, end in links:
            if self._block[start.node] is not self._block[end.node]:
                bent[self._block[start.node][0]].append(Link(start, end))
                bent[self._block[end.node][0]].append(Link(end, start))
        for first, own_links in bent.items():
            block = self._block[first]
            shift = median_low([other.y - own.y for own, other in own_links] or [0])
            for node in block:
                for other, distance in self._neighbours[node]:
                    if self._block[other] is not block:
                        room = other.y - distance - node.y
                        shift = min(shift, room) if distance > 0 else max(shift, room)
            for node in block:
                node.y += shift

    def _push(self, node: Node, y: int, fixed: Node) -> bool:
        """Move a node down with all in its way, unless `fixed` or the floor is among those."""
        moved: dict[Node, int] = {}
        pending = deque([(node, y)])
        while pending:
            node, y = pending.popleft()
            if y > moved.get(node, node.y):
                if node is fixed or y + node.below > self._floor:
                    return False
                moved[node] = y
                pending += ((other, y + distance) for other, distance in self._pushes[node])
        for node, y in moved.items():
            node.y = y
        return True
