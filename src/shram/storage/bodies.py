"""How a value is stored in a row: a CRC-32 of its JSON, then the JSON, plain or compressed.

SQLite itself would not notice a changed digit. The checksum is of the plain JSON, so an entry
has the same one in every format.
"""

import zlib
from typing import Any, TypeVar, cast

from shram.core.records import encode

T = TypeVar("T")

# No body is inflated past this. Longer JSON is stored plain, so all that is written can be read.
MOST_INFLATED = 16 * 2**20
CHECKSUM_LENGTH = 8
# It stands between the checksum and a raw deflate stream. No JSON begins with it.
_COMPRESSED = b"\0"
_RAW_DEFLATE = -zlib.MAX_WBITS

# The text that entries have in common, with the commonest last, where it is cheapest to refer to.
# NEVER CHANGE IT: every file of format 3 needs these very bytes in order to be read.
DICTIONARY = (
    b'"kind":"undo","kind":"correction","target":"hidden":true,"bleeding":{"degree":"lethal"'
    b'"conditions":[{"name":"prone","rounds":"dying""dead""out""partial""failure""piercing"'
    b'"amount":1,"type":"bashing"}},"before":{"state":"healthy","conditions":[],"max_health":7,'
    b'"bashing":0,"lethal":0,"aggravated":0},"after":{"state":"hurt","sheet":{"game":'
    b'"","stamina":2,"size":5,"track":{"boxes":7,"bashing":1},"hurt_in_scene":2,'
    b'"first_aid":{},"hospital":{}},{"key":"no-harm",{"key":"usual-severity","details":'
    b'{"severity":"serious"},{"key":"tempo","answers":[],"wounds":[{"name":"","severity":"light",'
    b'"part":""}],"outcome":"triumph","blow":true}{"verb":"hit","args":{"who":{"names":[""],'
    b'"parts":["1.1"]},"outcome":"success","by":{"names":[""],"parts":["2.1"]}}},"scene":1,'
    b'"rolls":[{"purpose":"coverage","sides":100,"face":50,"owner":"1.1"}],"blows":[{"raw":20,'
    b'"lost":20,"armor":"none","steps":[{"code":"raw","value":"20","terms":[{"name":"base",'
    b'"value":"15","origin":"derived"},{"name":"contribution","value":"0"},{"name":"quality",'
    b'"value":"0"},{"name":"band","value":"1","origin":"book"},{"name":"exact","value":"20"}],'
    b'"words":{"outcome":"success","mechanism":"cutting"}},"mechanism":"blunt"}},{"code":"gap",'
    b'"value":"20","terms":[{"name":"face","value":"80"},{"name":"limit","value":"60"}]}],'
    b'"target":"","attacker":"","weapon":""}],"notes":[{"key":"wound","details":{"wounds":["cut"]},'
    b'"origin":"default","answers":[{"verb":"wound","name":{"kind":"wound","word":"cut"}}],"who":'
    b'"1.1","name":""},{"key":"bleed","details":{"degree":"heavy"},"origin":"default","answers":'
    b'[{"verb":"bleed","degree":"heavy"}],"who":"severe","moves":[{"id":"1.1","name":"","before":'
    b'{"state":"normal","conditions":[],"hp":100,"max_hp":100,"ladder":null},"after":{"state":'
    b'"grazed","conditions":["wounded"],"hp":80,"max_hp":100,"ladder":null},"npc":true}],'
    b'"changes":{"characters":{"1.1":[{"id":"1.1","name":"","sheet":{"game":"","hp":100,'
    b'"max_hp":100,"armor":{"pieces":[{"coverage":50,"strength":50,"name":""}],"struck":true},'
    b'"rested":6},"npc":true,"group":"","slot":{"initiative":10,"leader":"1.1"},"weapon":""}]}}}'
    b'{"number":1,"command":{"verb":"next","args":{"step":"turn"}},"scene":1,"round":1,"at":'
    b'"2027-01-01T00:00:00+00:00","changes":{"table":[{"scene":1,"round":1,"seconds":6,"turn":'
    b'{"initiative":10,"leader":"1.1"},"acting":["1.1"],"acted":["2.1","3.1"]}]}}'
)


class OversizedError(ValueError):
    """A body would inflate past MOST_INFLATED."""


def with_checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data) + data


def seal(value: object) -> bytes:
    """Gives the plain body of a value."""
    return with_checksum(encode(value))


def compress(body: bytes) -> bytes:
    """Compresses a plain body. Its checksum is kept as it is, so a damaged body stays damaged."""
    checksum, data = body[:CHECKSUM_LENGTH], body[CHECKSUM_LENGTH:]
    if len(data) > MOST_INFLATED:
        return body
    deflater = zlib.compressobj(wbits=_RAW_DEFLATE, zdict=DICTIONARY)
    return checksum + _COMPRESSED + deflater.compress(data) + deflater.flush()


def json_in(body: object) -> bytes:
    """Gives the JSON in a body of either kind. Raises ValueError or zlib.error if it is damaged."""
    if not isinstance(body, bytes):
        raise ValueError("not a blob")
    checksum, data = body[:CHECKSUM_LENGTH], body[CHECKSUM_LENGTH:]
    if data.startswith(_COMPRESSED):
        inflater = zlib.decompressobj(_RAW_DEFLATE, DICTIONARY)
        data = inflater.decompress(data[1:], MOST_INFLATED + 1)
        if len(data) > MOST_INFLATED:
            raise OversizedError
        if not inflater.eof or inflater.unused_data:
            raise ValueError("the stream and the body end in different places")
    if checksum != b"%08x" % zlib.crc32(data):
        raise ValueError("wrong checksum")
    return data


def specialized(generic: type[T], *arguments: type) -> type[T]:
    """Gives `generic[arguments]`, to decode with. A game's types are known only at run time."""
    return cast(type[T], cast(Any, generic)[arguments])
