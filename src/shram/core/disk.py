"""Reading users' files, and writing ours so that none is overwritten or left half-made."""

import codecs
import errno
import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from shram.core.errors import Refusal

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Russian Windows saves files in 1251 and feeds pipes in 866.
USUAL_ENCODINGS = (*_UNICODE, "cp1251", "cp866")
# Excel on a Mac, and on a western Windows, has its own.
ENCODINGS = (*USUAL_ENCODINGS, "mac-cyrillic", "cp1252")
# Python also has codecs that are no encodings of text, such as `punycode` and `zlib`.
_OF_TEXT = r"(?:utf-(?:8|16|32)|cp|mac|koi8|iso8859|ascii).*"
_DRAFT = re.compile(r"\.shram-[0-9a-f]{12}\.tmp(?:-journal)?")
_STALE_DRAFT_SECONDS = 600
_ON_WINDOWS = os.name == "nt"
NOT_ON_WINDOWS = (
    r'(?i)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:\..*)?|.*[<>:"|?*].*'
)


def guess_encoding(data: bytes, among: Sequence[str] = ENCODINGS) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=among, max_bytes=len(data) + 1, no_match_encoding="cp1251"
    )
    if not found["encoding"]:
        raise Refusal("not-text")
    name = codecs.lookup(found["encoding"]).name
    return "utf-8" if name == "ascii" else name


def read_encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        if re.fullmatch(_OF_TEXT, known := codecs.lookup(name).name):
            return known
    choices = ["utf-8", "utf-16", "cp1251", "cp866", "mac-cyrillic", "koi8-r", "cp1252"]
    raise Refusal("unknown-word", text=name, choices=choices)


def decode_text(data: bytes, encoding: str | None = None) -> str:
    encoding = encoding or guess_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal("not-text.broken", line=line, encoding=encoding) from None


def read_file(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise Refusal("no-file", path=str(path)) from None
    except (OSError, ValueError):
        raise Refusal("cannot-read", path=str(path)) from None
    check_size(data, most_bytes, str(path))
    return data


def check_size(data: bytes, most_bytes: int, name: str) -> None:
    if len(data) > most_bytes:
        raise Refusal("too-large.file", path=name, megabytes=most_bytes // 2**20)


def write_failure(error: OSError, path: Path) -> Refusal:
    is_missing = error.errno in (errno.ENOENT, errno.ENOTDIR)
    if is_missing and not os.path.isdir(path.parent):  # noqa: PTH112 (it never raises)
        return Refusal("no-folder", path=str(path.parent))
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        # Windows says the same of a file that Excel holds open.
        return Refusal("read-only.open" if os.path.lexists(path) else "read-only", path=str(path))
    # Windows takes a name that is too long for a missing folder.
    if is_missing or error.errno in (errno.ENAMETOOLONG, errno.EINVAL):
        return Refusal("write-failed.name", path=str(path))
    return Refusal("write-failed", path=str(path))


def check_new_file(path: Path, *, overwrite: bool, exists: str = "file-exists") -> None:
    if _ON_WINDOWS and re.fullmatch(NOT_ON_WINDOWS, path.name):
        raise Refusal("write-failed.reserved", path=path.name)
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (these never raise)
        raise Refusal("file-exists.folder" if exists == "file-exists" else exists, path=str(path))
    if os.path.lexists(path) and not overwrite:
        raise Refusal(exists, path=str(path))


@contextmanager
def new_file(path: Path, *, overwrite: bool = False, exists: str = "file-exists") -> Iterator[Path]:
    """Yields an empty draft, which becomes `path` only if the block succeeds."""
    draft = path.parent / f".shram-{os.urandom(6).hex()}.tmp"
    check_new_file(path, overwrite=overwrite, exists=exists)
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if overwrite:
            draft.replace(path)
        else:
            _publish(draft, path)
    except FileExistsError:
        raise Refusal(exists, path=str(path)) from None
    except OSError as error:
        raise write_failure(error, path) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def remove_stale_drafts(folder: Path) -> None:
    """Removes drafts that a killed process left. A recent one may still be in use, and stays."""
    with suppress(OSError):
        for path in folder.glob(".shram-*"):
            is_stale = time.time() - path.stat().st_mtime > _STALE_DRAFT_SECONDS
            if is_stale and _DRAFT.fullmatch(path.name):
                path.unlink()


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except (OSError, AttributeError):
        # Either the name is taken, or there are no hard links here: a flash drive, a browser.
        path.touch(exist_ok=False)
        draft.replace(path)
