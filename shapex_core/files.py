"""Writing a file so that it appears whole or not at all."""

import os
import stat
from contextlib import suppress

from shapex_core.errors import InputError


def write_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Write a file. If that fails, raise `InputError`, and leave an older file as it was."""
    name = os.fspath(path)
    try:
        if os.path.exists(name) and not os.path.isfile(name):  # A pipe or a device.
            with open(name, "wb") as stream:
                stream.write(content)
        else:
            _replace(os.path.realpath(name), content)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", source=name) from error


def _replace(target: str, content: bytes) -> None:
    draft = os.path.join(os.path.dirname(target), f".shapex-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # Opening the old file for writing also shows whether it is protected.
        with suppress(FileNotFoundError), open(target, "r+b") as old:
            os.chmod(draft, stat.S_IMODE(os.fstat(old.fileno()).st_mode))
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)
