"""For a solution that opens a file, as some sites' templates do, and leaves standard input unread.

It runs in a scratch folder that holds the input under each name that it may open, so no file of
the user's is touched, and a sample that lies beside the solution is not read by mistake.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

# Those of the scan problem's templates and of its sample.
_USUAL_NAMES = ("input.txt", "res/input.txt", "sample_input.txt")
_QUOTED_NAME = re.compile(r"""["']([^"'\n\0]{1,100}\.(?:txt|in))["']""")
_MOST_SOURCE = 1 << 20


class InputFile:
    def __init__(self, command: list[str]) -> None:
        quoted = [name for word in command for name in _quoted_in(word)]
        self._names = {*_USUAL_NAMES, *filter(_stays_inside, quoted)}
        self.command = [
            os.path.abspath(word) if os.path.exists(word) and word not in self._names else word
            for word in command
        ]
        """The same command, for any current folder."""

    @contextmanager
    def holding(self, content: bytes) -> Iterator[dict[str, Any]]:
        """Make the scratch folder, and give the options that start a process in it."""
        with TemporaryDirectory(prefix="shapex-", ignore_cleanup_errors=True) as folder:
            for path in (Path(folder, name) for name in self._names):
                with suppress(OSError):  # Not all that is quoted can be a file's name.
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
            # Java looks for a class in the current folder.
            yield {"cwd": folder, "env": {"CLASSPATH": os.getcwd()} | os.environ}


def _quoted_in(path: str) -> list[str]:
    """The names of text files that a script mentions."""
    if os.path.isfile(path):
        with suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
            return _QUOTED_NAME.findall(file.read(_MOST_SOURCE))
    return []


def _stays_inside(name: str) -> bool:
    return not PurePath(name).anchor and ".." not in PurePath(name).parts
