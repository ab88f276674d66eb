"""What the rules have to say, as codes and numbers. The catalogues turn it into prose."""

from fractions import Fraction

from shram.core.records import Record
from shram.i18n import Details


class Term(Record, frozen=True):
    """A number in a calculation. `origin` is set if it comes from the rules."""

    name: str
    value: Fraction
    origin: str | None = None


class Step(Record, frozen=True):
    """One line of an explanation. `value` is the running result."""

    code: str
    value: Fraction
    terms: tuple[Term, ...] = ()
    words: dict[str, str] = {}


class Note(Record, frozen=True):
    """Something the GM may want to know; with `answers`, a prompt for a decision.

    Each answer is a command, with `verb` and whichever fields are known.
    """

    key: str
    details: Details = {}
    origin: str | None = None
    answers: tuple[Details, ...] | None = None
    who: str | None = None
    name: str | None = None

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]


def note(key: str, /, *, origin: str | None = None, **details: object) -> Note:
    return Note(key, details, origin)


def prompt(key: str, /, *answers: Details, origin: str | None = None, **details: object) -> Note:
    return Note(key, details, origin, answers)
