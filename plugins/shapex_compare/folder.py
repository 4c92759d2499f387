"""The user's own inputs, and the expected outputs that lie beside them."""

import codecs
import re
import sys
from pathlib import Path

from shapex_compare.cases import Case
from shapex_compare.problems import AnyProblem
from shapex_compare.text import answer_lines
from shapex_core import InputError, ShapexError, printable

_INPUT_WORDS = ("in", "input")
_OUTPUT_WORDS = ("out", "output", "ans", "answer", "expected")
_TEXT_SUFFIXES = ("", ".txt", ".dat", *(f".{word}" for word in _INPUT_WORDS + _OUTPUT_WORDS))
_CODE = (".c", ".class", ".cpp", ".cs", ".exe", ".go", ".java", ".js", ".kt", ".py", ".rs")
_Key = tuple[str, ...]
_CTRL_Z = b"\x1a"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def cases_in(folder: str, problem: AnyProblem) -> list[Case]:
    """Read and check every case first, so that a bad file does not end a long run."""
    try:
        everything = sorted(Path(folder).iterdir(), key=_in_natural_order)
    except OSError as error:
        raise InputError(f"cannot read the folder: {error.strerror}", source=folder) from error
    inputs: list[Path] = []
    outputs: dict[_Key, list[Path]] = {}
    for path in filter(_may_hold_case, everything):
        roles = [word for word in _words(path) if word in _INPUT_WORDS + _OUTPUT_WORDS]
        if roles and roles[-1] in _OUTPUT_WORDS:
            outputs.setdefault(_key(path), []).append(path)
        elif roles or path.suffix.lower() == ".txt":
            inputs.append(path)
    if not inputs:
        raise InputError("it holds no input (name them as in 1.in or input1.txt)", source=folder)
    for key in outputs.keys() - set(map(_key, inputs)):
        if _expected(outputs[key][0]) is not None:
            _warn(f"{outputs[key][0]} is not used, for no input has a name to match it")
    texts = (path for paths in outputs.values() for path in paths if _expected(path) is not None)
    _warn_of_numbered(sorted({*everything} - {*inputs, *texts}, key=_in_natural_order))
    return [_case(path, outputs.get(_key(path), []), problem) for path in inputs]


def _warn_of_numbered(unused: list[Path]) -> None:
    """A file with a number in its name was probably meant as a case, unless it is a program."""
    names = [p.name for p in unused if re.search("[0-9]", p.name) and p.suffix not in _CODE]
    if names:
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        _warn(
            f"not read as cases: {', '.join(names[:5])}{more} (name text files as in 1.in, 1.out)"
        )


def _may_hold_case(path: Path) -> bool:
    is_text = path.suffix.lower() in _TEXT_SUFFIXES or path.suffix[1:].isdigit()
    is_note = path.name.startswith(".") or path.stem.lower() in ("readme", "cmakelists")
    return is_text and not is_note and path.is_file()


def _words(path: Path) -> list[str]:
    return re.findall(r"[0-9]+|[^\W\d_]+", path.name.lower())


def _key(path: Path) -> _Key:
    """What the names of an input and its output share: 1.in, input1.txt and 1.ans give ("1",)."""
    words = _words(path)
    roles = [at for at, word in enumerate(words) if word in _INPUT_WORDS + _OUTPUT_WORDS]
    if roles:
        del words[roles[-1]]
    return tuple(word for word in words if word not in ("txt", "dat"))


def _in_natural_order(path: Path) -> tuple[list[str], str]:
    return [word.zfill(20) if word.isdigit() else word for word in _words(path)], path.name


def _case(path: Path, outputs: list[Path], problem: AnyProblem) -> Case:
    name, content = str(path), _read(path)
    given = {each: text for each in outputs if (text := _expected(each)) is not None}
    if len({tuple(answer_lines(text)) for text in given.values()}) > 1:
        names = " and ".join(each.name for each in given)
        raise InputError(f"its expected outputs {names} differ (keep one)", source=name)
    if not given:
        return Case(name, content, problem.answer(content, name))
    output, expected = given.popitem()
    try:
        if answer_lines(problem.answer(content, name)) == answer_lines(expected):
            return Case(name, content, expected)
        _warn(f"{output} is not the answer that shapex gives, but it is used")
    except ShapexError as error:
        _warn(f"{error}; {output.name} is used all the same")
    return Case(name, content, expected, shrinkable=False)


def _expected(path: Path) -> str | None:
    """None for what is no text, such as the program a.out beside the input a.in."""
    content = _read(path)
    return None if b"\0" in content else content.decode(errors="replace")


def _read(path: Path) -> bytes:
    try:
        return _as_plain_text(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", source=str(path)) from error


def _as_plain_text(content: bytes) -> bytes:
    """Undo the byte order mark of Notepad and PowerShell, and the Ctrl-Z that `copy` adds."""
    if mark := next(filter(content.startswith, _MARKS), None):
        if len(content) % 2:  # Even after wide characters, that Ctrl-Z is a single byte.
            content = content.removesuffix(_CTRL_Z)
        content = content.decode(_MARKS[mark], "replace").encode()
    return content.removesuffix(_CTRL_Z)


def _warn(message: str) -> None:
    print(printable(f"warning: {message}"), file=sys.stderr)
