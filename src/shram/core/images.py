"""Telling whether a user's file is a whole JPEG, PNG or WebP. Its pixels are never decoded."""

import hashlib
import struct
import zlib
from typing import Literal, NamedTuple

from shram.core.errors import Refusal

MOST_BYTES = 200 * 1024
# A small file may declare any size, and each phone at the table would have to unpack it.
LONGEST_SIDE = 4096
ID_PATTERN = "[0-9a-f]{32}"

MediaType = Literal["image/jpeg", "image/png", "image/webp"]

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_JPEG_FRAMES, _JPEG_SCAN, _JPEG_END = (0xC0, 0xC1, 0xC2), 0xDA, b"\xff\xd9"


class Image(NamedTuple):
    data: bytes
    media_type: MediaType

    @property
    def id(self) -> str:
        """It follows from the bytes alone, so it tells nothing about the campaign."""
        return hashlib.sha256(self.data).hexdigest()[:32]


def media_type_of(data: bytes) -> MediaType | None:
    if data.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    if data.startswith(_PNG_SIGNATURE):
        return "image/png"
    return "image/webp" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def read_image(data: bytes) -> Image:
    if len(data) > MOST_BYTES:
        raise too_large()
    if not (media_type := media_type_of(data)):
        raise Refusal("bad-portrait")
    measure = {"image/jpeg": _jpeg_size, "image/png": _png_size, "image/webp": _webp_size}
    try:
        width, height = measure[media_type](data)
    except (ValueError, struct.error):
        raise Refusal("bad-portrait.broken") from None
    if not (width and height):
        raise Refusal("bad-portrait.broken")
    if max(width, height) > LONGEST_SIDE:
        raise Refusal("too-large.portrait-side", most=LONGEST_SIDE)
    return Image(data, media_type)


def too_large() -> Refusal:
    return Refusal("too-large.portrait", kilobytes=MOST_BYTES // 1024)


def _png_size(data: bytes) -> tuple[int, int]:
    at, kinds = len(_PNG_SIGNATURE), list[bytes]()
    while kinds[-1:] != [b"IEND"]:
        length, kind = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        if struct.unpack_from(">I", data, end)[0] != zlib.crc32(data[at + 4 : end]):
            raise ValueError("a chunk's checksum is wrong")
        kinds.append(kind)
        at = end + 4
    if kinds[0] != b"IHDR" or b"IDAT" not in kinds:
        raise ValueError("a required chunk is missing")
    return struct.unpack_from(">II", data, 16)


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at, width, height = 2, 0, 0
    while True:
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            raise ValueError("a segment has no marker")
        if marker == _JPEG_SCAN:
            # Cameras append data of their own, so the end marker need not come last.
            if _JPEG_END not in data[at + 2 + length :]:
                raise ValueError("the file is cut short")
            return width, height
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
        # A marker may be padded with any number of 0xFF.
        at += 1 if marker == 0xFF else 2 + length


def _webp_size(data: bytes) -> tuple[int, int]:
    length, _, kind, first_length = struct.unpack_from("<I4s4sI", data, 4)
    if not 20 + first_length <= 8 + length <= len(data):
        raise ValueError("the file is cut short")
    if kind == b"VP8 " and data[23:26] == b"\x9d\x01\x2a":
        width, height = struct.unpack_from("<HH", data, 26)
        return width & 0x3FFF, height & 0x3FFF
    if kind == b"VP8L" and data[20:21] == b"\x2f":
        [bits] = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if kind == b"VP8X" and b"VP8" in data[30:]:
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    raise ValueError("it holds no picture")
