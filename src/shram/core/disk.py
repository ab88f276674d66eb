"""Reading users' files, and writing ours so that none is overwritten or left half-made."""

import codecs
import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shram.core.errors import Refusal

_COMMON_LETTERS = frozenset("оеаинтсрвлкмдпуыь")


def decode_text(data: bytes) -> str:
    """Text in any encoding in which Russian users' programs save it."""
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16")
        if b"\0" in data:
            # In UTF-16 the high byte of a Latin or Cyrillic letter is 0 or 4.
            even, odd = (half.count(0) + half.count(4) for half in (data[::2], data[1::2]))
            if max(even, odd) * 4 < len(data):
                raise Refusal("not-text")
            return data.decode("utf-16-be" if even > odd else "utf-16-le")
    except UnicodeDecodeError:
        raise Refusal("not-text") from None
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Russian Windows saves files in 1251 and feeds pipes in 866.
        readings = (data.decode(encoding, "replace") for encoding in ("cp1251", "cp866"))
        return max(readings, key=lambda text: sum(c in _COMMON_LETTERS for c in text.lower()))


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
    if error.errno in (errno.ENOENT, errno.ENOTDIR):
        return Refusal("no-folder", path=str(path.parent))
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Refusal("read-only", path=str(path))
    return Refusal("write-failed", path=str(path))


@contextmanager
def new_file(path: Path, *, overwrite: bool = False, exists: str = "file-exists") -> Iterator[Path]:
    """Yields an empty draft, which becomes `path` only if the block succeeds."""
    draft = path.parent / f".shram-{os.urandom(6).hex()}.tmp"
    try:
        if not overwrite and os.path.lexists(path):
            raise FileExistsError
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


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # Either the name is taken, or this is a flash drive with no hard links.
        path.touch(exist_ok=False)
        draft.replace(path)
