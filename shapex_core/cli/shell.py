"""Command lines for the user to copy."""

import os
import re

_PLAIN = {"nt": r"[\w./:\\-]+", "posix": r"[\w./:+-]+"}
# What keeps a meaning between double quotes.
_SPECIAL = {"nt": '["$`\u201c-\u201e]', "posix": r'["$`\\!]'}


def command_line(program: str, *arguments: str, system: str = os.name) -> str:
    """Quote for PowerShell on Windows, and for a POSIX shell elsewhere.

    Unless the program's own name needs quotes, the usual line suits every shell.
    """
    words = [_quoted(word, system) for word in (program, *arguments)]
    # PowerShell takes a line that starts with a quote for a string, and not for a command.
    return " ".join(["&", *words] if system == "nt" and words[0] != program else words)


def _quoted(word: str, system: str) -> str:
    if re.fullmatch(_PLAIN[system], word):
        return word
    if not re.search(_SPECIAL[system], word):
        return f'"{word}"'
    return "'" + word.replace("'", "''" if system == "nt" else "'\\''") + "'"
