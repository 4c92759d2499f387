"""The user's own inputs, and the expected outputs that lie beside them."""

import re
import sys
from pathlib import Path

from shapex_compare.cases import Case
from shapex_compare.problems import AnyProblem
from shapex_compare.text import answer_lines
from shapex_core import InputError, ShapexError, printable, read_text

_INPUT_WORDS = ("in", "input")
_ANSWER_WORDS = ("ans", "answer", "expected")
_OUTPUT_WORDS = ("out", "output", *_ANSWER_WORDS)
_ROLES = _INPUT_WORDS + _OUTPUT_WORDS
_TEXT_SUFFIXES = ("", ".txt", ".dat", *(f".{word}" for word in _ROLES))
_CODE = (".c", ".class", ".cpp", ".cs", ".exe", ".go", ".java", ".js", ".kt", ".py", ".rs")
_Key = tuple[bool, tuple[str, ...]]
"""Pairs an input with its output: whether they are in subfolders, and the words of their names."""


def cases_in(folder: str, problem: AnyProblem) -> list[Case]:
    """Read and check every case first, so that a bad file does not end a long run."""
    everything = _listing(folder)
    roles = {path: _role_of_file(path) for path in filter(_may_hold_case, everything)}
    subfolders = {path: role for path in everything if (role := _role_of_folder(path))}
    if any(role in _INPUT_WORDS for role in subfolders.values()):
        for subfolder, role in subfolders.items():
            inside = _listing(subfolder)
            everything += inside
            roles |= dict.fromkeys(filter(_may_hold_case, inside), role)

    def key(path: Path) -> _Key:
        return path.parent in subfolders, _shared_words(path)

    inputs = [path for path, role in roles.items() if role in _INPUT_WORDS]
    if not inputs:
        advice = "name them as in 1.in, input1.txt or in/1.txt"
        raise InputError(f"it holds no input ({advice})", source=folder)
    texts = [p for p, role in roles.items() if role in _OUTPUT_WORDS and _expected(p) is not None]
    # Tools that call the right answer "ans" call the solution's last output "out".
    answers = [path for path in texts if roles[path] in _ANSWER_WORDS]
    has_last_runs = not set(map(key, answers)).isdisjoint(map(key, set(texts) - set(answers)))
    outputs: dict[_Key, list[Path]] = {}
    for path in answers if has_last_runs else texts:
        outputs.setdefault(key(path), []).append(path)
    for unmatched in sorted(outputs.keys() - set(map(key, inputs))):
        _warn(f"{outputs[unmatched][0]} is not used, for no input has a name to match it")
    _warn_of_numbered(sorted({*everything} - {*inputs, *texts}, key=_in_natural_order))
    return [_case(path, outputs.get(key(path), []), problem) for path in inputs]


def _listing(folder: str | Path) -> list[Path]:
    try:
        return sorted(Path(folder).iterdir(), key=_in_natural_order)
    except OSError as error:
        raise InputError(f"cannot read the folder: {error.strerror}", source=str(folder)) from error


def _role_of_file(path: Path) -> str | None:
    roles = [word for word in _words(path) if word in _ROLES]
    return roles[-1] if roles else "in" if path.suffix.lower() == ".txt" else None


def _role_of_folder(path: Path) -> str | None:
    name = path.name.lower()
    return next((role for role in _ROLES if name in (role, f"{role}s") and path.is_dir()), None)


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


def _shared_words(path: Path) -> tuple[str, ...]:
    """What the names of an input and its output share: 1.in, input1.txt and 1.ans give ("1",)."""
    words = _words(path)
    roles = [at for at, word in enumerate(words) if word in _ROLES]
    if roles:
        del words[roles[-1]]
    return tuple(word for word in words if word not in ("txt", "dat"))


def _in_natural_order(path: Path) -> tuple[list[str], str]:
    return [word.zfill(20) if word.isdigit() else word for word in _words(path)], path.name


def _case(path: Path, outputs: list[Path], problem: AnyProblem) -> Case:
    name, content = str(path), read_text(path).encode()
    given = {each: read_text(each) for each in outputs}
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
    text = read_text(path)
    return None if "\0" in text else text


def _warn(message: str) -> None:
    print(printable(f"warning: {message}"), file=sys.stderr)
