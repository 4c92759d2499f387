"""A value in the form in which the page shows it."""

from functools import lru_cache

from shapex_core import Rules, Shape
from shapex_draw import draw_icon

Json = dict[str, object]


@lru_cache(maxsize=512)
def figure(shape: Shape, rules: Rules) -> str:
    return draw_icon(shape, rules=rules).svg


def shown(text: str | None, type_name: str | None, rules: Rules) -> Json:
    """Its text, with a picture for a shape and a colour for a paint."""
    if text is not None and type_name == "shape":
        return {"text": text, "svg": figure(rules.parse(text), rules)}
    for color in rules.colors if type_name == "paint" else ():
        if color.letter == text:
            return {"text": text, "color": {"name": color.name, "rgb": color.rgb}}
    return {"text": text}
