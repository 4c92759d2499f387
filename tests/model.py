"""The shapex rules as naively as possible: a shape is a dict from (layer, quadrant) to a part."""


def parse(code):
    return {
        (level, at): layer[2 * at : 2 * at + 2]
        for level, layer in enumerate(code.split(":"))
        for at in range(4)
        if layer[2 * at] != "-"
    }


def show(shape):
    if not shape:
        return None
    levels = sorted({level for level, _ in shape})
    return ":".join("".join(shape.get((level, at), "--") for at in range(4)) for level in levels)


def cut(code):
    parts = parse(code).items()
    return tuple(show({p: part for p, part in parts if p[1] in half}) for half in [(2, 3), (0, 1)])


def rotate(code, turns):
    return (show({(level, (at + int(turns)) % 4): p for (level, at), p in parse(code).items()}),)


def stack(bottom_code, top_code):
    bottom, top = parse(bottom_code), parse(top_code)
    lift = 4
    while lift > 0 and not any((level + lift - 1, at) in bottom for level, at in top):
        lift -= 1
    joined = bottom | {(level + lift, at): part for (level, at), part in top.items()}
    return (show({place: part for place, part in joined.items() if place[0] < 4}),)


def paint(code, color):
    return (show({place: part[0] + color for place, part in parse(code).items()}),)
