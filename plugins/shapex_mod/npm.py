"""Other people's JavaScript, fetched at a pinned version and checked against pinned hashes."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path

import attrs

from shapex_core import InputError, ShapexError, write_file

CDN = "https://cdn.jsdelivr.net/npm"
CDN_VARIABLE = "SHAPEX_CDN"
_NPM_SECONDS = 300
_SILENCE_SECONDS = 30
_LONGEST_COMPLAINT = 600
_MEGABYTE = 1_000_000
_LARGEST_FILE = 64 * _MEGABYTE
Files = dict[str, bytes]
Progress = Callable[[str], object]


class _UnavailableError(Exception):
    pass


@attrs.frozen(eq=False)
class NpmPackage:
    """Files of one version of an npm package. `files` gives the SHA-256 of each, by its path."""

    name: str
    version: str
    files: Mapping[str, str] = attrs.field(repr=False)

    def fetch(
        self, folder: str | os.PathLike[str] | None = None, *, progress: Progress | None = None
    ) -> Files:
        """The checked contents of the files, by path. Raises a `ShapexError` if there are none.

        They come from `folder` (or its `node_modules`), else from the user's cache, else from
        `npm`, else from the public CDN, and what is fetched is cached. `progress` gets lines for
        the user. The variable SHAPEX_CDN names another CDN, or is `off`.
        """
        tell = progress or (lambda line: None)
        if folder is not None:
            if found := self._from_folder(Path(folder)):
                return found
            tell(f"{folder} does not hold {self}, so it is looked for elsewhere.")
        cache = _cache_folder() / self.name / self.version
        if (found := self._read(cache)) and not self._wrong_file(found):
            return found
        found = self._from_afar(tell)
        try:
            for path, content in found.items():
                (cache / path).parent.mkdir(parents=True, exist_ok=True)
                write_file(cache / path, content)
        except (OSError, InputError) as error:
            tell(f"{self} could not be kept for the next time: {error}")
        return found

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    def _from_folder(self, folder: Path) -> Files | None:
        if not folder.is_dir():
            raise InputError(f"there is no such folder to take {self} from", source=str(folder))
        for place in folder, folder / "package", folder / "node_modules" / self.name:
            if found := self._read(place):
                if wrong := self._wrong_file(found):
                    problem = f"its SHA-256 is not that of {self} (only this version will do)"
                    raise InputError(problem, source=str(place / wrong))
                return found
        return None

    def _read(self, folder: Path) -> Files | None:
        try:
            return {path: (folder / path).read_bytes() for path in self.files}
        except OSError:
            return None

    def _wrong_file(self, found: Files) -> str | None:
        wrong = (p for p, digest in self.files.items() if sha256(found[p]).hexdigest() != digest)
        return next(wrong, None)

    def _from_afar(self, tell: Progress) -> Files:
        reasons = []
        for source, get in ("npm", self._from_npm), ("download", self._from_cdn):
            try:
                found = get(tell)
            except _UnavailableError as error:
                reasons.append(f"{source}: {error}")
                continue
            if not (wrong := self._wrong_file(found)):
                return found
            reasons.append(f"{source}: {wrong} has the wrong SHA-256")
        raise ShapexError(
            f"cannot get {self} ({'; '.join(reasons)}). It is needed once, so go online, or run "
            f"'npm install {self}' on another computer and bring that folder"
        )

    def _from_npm(self, tell: Progress) -> Files:
        if not (npm := shutil.which("npm")):
            raise _UnavailableError("it is not installed")
        import subprocess
        import tarfile
        from tempfile import TemporaryDirectory

        tell(f"Fetching {self} with npm...")
        with TemporaryDirectory() as scratch:
            command = [npm, "pack", str(self), "--ignore-scripts", "--fetch-retries=0"]
            # The user's settings must not send the package elsewhere, or silence the cause.
            command += [f"--pack-destination={scratch}", "--dry-run=false", "--loglevel=error"]
            try:
                done = subprocess.run(
                    command, cwd=scratch, input=b"", capture_output=True, timeout=_NPM_SECONDS
                )
                if done.returncode:
                    said = _cause_in(done.stderr.decode(errors="replace"))
                    raise _UnavailableError(said or f"status {done.returncode}")
                with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                    members = {each.name.partition("/")[2]: each for each in archive}
                    streams = {path: archive.extractfile(members[path]) for path in self.files}
                    return {path: each.read() if each else b"" for path, each in streams.items()}
            except (KeyError, StopIteration) as error:
                raise _UnavailableError(f"it did not give {error or 'a package'}") from error
            except (OSError, EOFError, subprocess.TimeoutExpired, tarfile.TarError) as error:
                raise _UnavailableError(error) from error

    def _from_cdn(self, tell: Progress) -> Files:
        cdn = os.environ.get(CDN_VARIABLE) or CDN
        if cdn == "off":
            raise _UnavailableError(f"{CDN_VARIABLE} is off")
        return {path: _download(f"{cdn.rstrip('/')}/{self}/{path}", tell) for path in self.files}


def _cause_in(complaint: str) -> str:
    """What npm said, on one line. It opens with warnings and a bare code, and ends with its log."""
    lines = [line for line in complaint.splitlines() if not re.match("npm warn", line, re.I)]
    words = " ".join(re.sub("^npm (error|ERR!)", "", line) for line in lines).split()
    return " ".join(words).partition("A complete log")[0].strip()[:_LONGEST_COMPLAINT]


def _download(url: str, tell: Progress) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    tell(f"Downloading {url}...")
    content = bytearray()
    try:
        with urlopen(url, timeout=_SILENCE_SECONDS) as response:
            while chunk := response.read(2 * _MEGABYTE):
                content += chunk
                if len(content) > _LARGEST_FILE:
                    raise _UnavailableError(f"{url} is far too large")
                if len(content) >= 2 * _MEGABYTE:
                    tell(f"  {len(content) / _MEGABYTE:.1f} MB")
    except (OSError, ValueError, HTTPException) as error:
        raise _UnavailableError(f"{url}: {getattr(error, 'reason', error)}") from error
    return bytes(content)


def _cache_folder() -> Path:
    variable = "LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME"
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    return Path(os.environ.get(variable) or os.path.expanduser(usual)) / "shapex" / "npm"
