"""Reading users' files, and writing ours so that none is overwritten or left half-made."""

import codecs
import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shram.core.errors import Refusal

_COMMON_LETTERS = frozenset("оеаинтсрвлкмдпуыь")
_ODD = re.compile("[^\0-\x7fа-яА-ЯёЁіІїЇєЄ«»„“”‘’—–…№\xa0]")
_RUSSIAN_PAIR = re.compile("[а-яА-Я]{2}")
_MIXED_PAIR = re.compile("[a-z][а-я]|[а-яА-Я][a-z]")


def decode_text(data: bytes) -> str:
    """Text in any encoding in which Russian users' programs save it."""
    try:
        if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            return data.decode("utf-32")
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
    except UnicodeDecodeError as error:
        # Text in 1251 hardly ever has four such pairs in a row.
        if data.startswith(codecs.BOM_UTF8) or re.search(rb"(?:[\xd0\xd1][\x80-\xbf]){4}", data):
            raise Refusal("not-text.broken", line=data.count(b"\n", 0, error.start) + 1) from None
    return data.decode(_one_byte_encoding(data), "replace")


def _one_byte_encoding(data: bytes) -> str:
    """Russian Windows saves files in 1251 and feeds pipes in 866; Excel on a Mac has its own."""
    sample = b" ".join(re.findall(rb"[a-zA-Z]?[\x80-\xff]+[a-zA-Z]?", data)[:5000])[:50_000]

    def fit(encoding: str) -> tuple[int, int]:
        text = sample.decode(encoding, "replace")
        common = 0 if encoding == "mac-cyrillic" else sum(c in _COMMON_LETTERS for c in text)
        return -len(_ODD.findall(text)), common

    as_russian = sample.decode("cp1251", "replace")
    if len(_MIXED_PAIR.findall(as_russian)) > len(_RUSSIAN_PAIR.findall(as_russian)):
        # Lone letters inside Latin words are accents.
        return "cp1252"
    return max(("cp1251", "cp866", "mac-cyrillic"), key=fit)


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
        # Windows says the same of a file that Excel holds open.
        return Refusal("read-only.open" if os.path.lexists(path) else "read-only", path=str(path))
    if error.errno in (errno.ENAMETOOLONG, errno.EINVAL):
        return Refusal("write-failed.name", path=str(path))
    return Refusal("write-failed", path=str(path))


def check_new_file(path: Path, *, overwrite: bool, exists: str = "file-exists") -> None:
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


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # Either the name is taken, or this is a flash drive with no hard links.
        path.touch(exist_ok=False)
        draft.replace(path)
