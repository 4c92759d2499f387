"""Collects what the reader's Python prints."""

import io
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import Self

_MOST_CHARACTERS = 5000


class Printed(io.StringIO):
    """Both standard streams, inside a `with` block. A loop that prints cannot fill the memory."""

    def __enter__(self) -> Self:
        self._redirections = ExitStack()
        self._redirections.enter_context(redirect_stdout(self))
        self._redirections.enter_context(redirect_stderr(self))
        return self

    def __exit__(self, *fault: object) -> None:
        self._redirections.close()

    def write(self, text: str, /) -> int:
        super().write(text[: _MOST_CHARACTERS + 1 - self.tell()])
        return len(text)

    @property
    def text(self) -> str:
        text = self.getvalue()
        return text if len(text) <= _MOST_CHARACTERS else f"{text[:-1]}\n(and more)"
