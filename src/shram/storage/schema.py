"""The tables of a campaign's file, and the steps from each older format."""

import sqlite3
from collections.abc import Callable

from shram.storage.bodies import compress, with_checksum

# The tables that follow from the history alone, and the columns that `indexes` fills in each.
# The first two columns single out a row.
INDEXES = {
    "mentions": ("character", "entry"),
    "standings": ("character", "entry", "name", "npc", "hidden", "gone"),
    "events": ("entry", "place", "character", "attacker", "seen_of", "conditions", "body"),
    "made_conditions": ("entry", "name"),
    "facts": ("character", "entry", "scene", "facts", "health"),
    "rescues": ("entry", "patient", "rescuer"),
    "chapters": ("kind", "entry", "number", "title"),
    "words": ("entry", "words"),
}
# The tables that restoring takes from a backup.
RESTORED = (
    "records",
    "prepared",
    "entries",
    "revisions",
    "proposals",
    "dismissed",
    "portraits",
    *INDEXES,
)

_SINCE_FORMAT_1 = """
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE records (kind TEXT, key TEXT, body BLOB NOT NULL, PRIMARY KEY (kind, key));
CREATE TABLE entries (number INTEGER PRIMARY KEY, status TEXT NOT NULL, body BLOB NOT NULL);
CREATE INDEX entries_by_status ON entries (status, number);
CREATE TABLE revisions (entry INTEGER, correction INTEGER, body BLOB,
    PRIMARY KEY (entry, correction));
CREATE TABLE mentions (character TEXT, entry INTEGER, PRIMARY KEY (character, entry)) WITHOUT ROWID;
CREATE TABLE links (owner TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE);
CREATE TABLE requests (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, answer BLOB NOT NULL);
CREATE TABLE proposals (number INTEGER PRIMARY KEY, owner TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE dismissed (entry INTEGER, note INTEGER, PRIMARY KEY (entry, note)) WITHOUT ROWID;
"""
_SINCE_FORMAT_2 = """
ALTER TABLE links ADD COLUMN trusted INTEGER NOT NULL DEFAULT 0;
CREATE TABLE prepared (kind TEXT, key TEXT, body BLOB NOT NULL, PRIMARY KEY (kind, key));
CREATE INDEX revisions_by_correction ON revisions (correction, entry);
CREATE TABLE standings (character TEXT, entry INTEGER, name TEXT NOT NULL, npc INTEGER NOT NULL,
    hidden INTEGER NOT NULL, gone INTEGER NOT NULL, PRIMARY KEY (character, entry)) WITHOUT ROWID;
"""
# Format 2 had another `events`. An index is built anew, so it need not be carried over.
_SINCE_FORMAT_3 = """
DROP TABLE IF EXISTS events;
CREATE TABLE events (entry INTEGER, place INTEGER, character TEXT NOT NULL, attacker TEXT,
    seen_of TEXT NOT NULL, conditions TEXT NOT NULL, body BLOB NOT NULL,
    shown INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (entry, place)) WITHOUT ROWID;
CREATE INDEX events_shown ON events (entry, place) WHERE shown;
CREATE INDEX events_of_bearer ON events (character, entry, place) WHERE seen_of = 'bearer';
CREATE INDEX events_by_attacker ON events (attacker) WHERE attacker IS NOT NULL;
CREATE TABLE made_conditions (entry INTEGER, name TEXT, PRIMARY KEY (entry, name)) WITHOUT ROWID;
CREATE TABLE facts (character TEXT, entry INTEGER, scene INTEGER NOT NULL, facts INTEGER NOT NULL,
    health INTEGER, PRIMARY KEY (character, entry)) WITHOUT ROWID;
CREATE TABLE rescues (entry INTEGER, patient TEXT, rescuer TEXT NOT NULL,
    PRIMARY KEY (entry, patient)) WITHOUT ROWID;
CREATE TABLE chapters (kind TEXT, entry INTEGER, number INTEGER NOT NULL, title TEXT,
    PRIMARY KEY (kind, entry)) WITHOUT ROWID;
CREATE TABLE words (entry INTEGER PRIMARY KEY, words TEXT NOT NULL);
CREATE TABLE portraits (id TEXT PRIMARY KEY, body BLOB NOT NULL);
"""
SCHEMA = _SINCE_FORMAT_1 + _SINCE_FORMAT_2 + _SINCE_FORMAT_3


def _execute_all(db: sqlite3.Connection, script: str) -> None:
    # One by one, because `executescript` would commit first.
    for statement in script.split(";"):
        db.execute(statement)


def _to_format_2(db: sqlite3.Connection) -> None:
    _execute_all(db, _SINCE_FORMAT_2)
    db.execute("DELETE FROM records WHERE kind = 'departed'")


def _to_format_3(db: sqlite3.Connection) -> None:
    _execute_all(db, _SINCE_FORMAT_3)
    db.create_function("compress", 1, compress)
    db.create_function("with_checksum", 1, with_checksum)
    db.execute("UPDATE entries SET body = compress(body)")
    db.execute("UPDATE revisions SET body = compress(body) WHERE body IS NOT NULL")
    db.execute("UPDATE requests SET answer = compress(with_checksum(answer))")


# MIGRATIONS[N] brings a file from format N to N + 1. The indexes are built anew after the last.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _to_format_2, 2: _to_format_3}
