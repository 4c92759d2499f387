"""One line that tells how far the work is, at a terminal only."""

from typing import Self, TextIO


class Progress:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._shown = ""

    def show(self, text: str) -> None:
        if self._stream.isatty():
            # Spaces wipe the old text, because the classic Windows console has no escape codes.
            self._stream.write(f"\r{text.ljust(len(self._shown))}\r")
            self._stream.flush()
            self._shown = text

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.show("")
