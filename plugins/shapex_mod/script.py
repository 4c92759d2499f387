"""Joins the mod's JavaScript into the one script that the game evaluates."""

import json
import re
from collections.abc import Iterable
from importlib import resources

# Each comes after those that it imports.
_SHARED = ("game", "items", "palette", "workshop", "station", "dialog", "hud", "building", "mod")
_ENGINES = {"embedded": ("watchdog", "interpreter", "embedded"), "live": ("live",)}
_MODULE_SYNTAX = re.compile(r"^(import [^;]*;\n|export )", re.MULTILINE)


def script(engine: str, data: object, notices: Iterable[str]) -> str:
    """The result is ASCII, so that no way of saving it can harm it."""
    sources = [_read("shapex_mod", f"js/{name}.js") for name in (*_SHARED, *_ENGINES[engine])]
    if engine == "live":
        sources.insert(0, _read("shapex_bridge", "client.js"))
    notice = "\n\n".join(each.strip() for each in notices)
    # With nothing but ASCII in it, only its line breaks could end a comment.
    lines = notice.encode("ascii", "backslashreplace").decode().splitlines()
    heading = "".join(f"// {line}".rstrip() + "\n" for line in lines)
    code = [_MODULE_SYNTAX.sub("", source) for source in sources]
    return "\n".join([heading, '"use strict";', f"const DATA = {json.dumps(data)};\n", *code])


def _read(package: str, path: str) -> str:
    return (resources.files(package) / path).read_text(encoding="utf-8")
