"""Refusals: a stable code, and the details that its message needs."""

from typing import Self

from shram.i18n import Details, Reason, Translator


class Refusal(Exception):
    """A command that was not carried out. Nothing was changed."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key)
        # After a dot the key picks one wording of the code's message.
        self.key = key
        self.details: Details = details
        self.who: str | None = None
        # The key of the command's field that is at fault, where that is known.
        self.field: str | None = None
        self.translator: Translator | None = None

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]

    @property
    def reason(self) -> Reason:
        return {"key": self.key, "who": self.who, "details": self.details}

    def in_field(self, field: str) -> Self:
        self.field = field
        return self

    def __str__(self) -> str:
        return self.in_words(self.translator or Translator("en"))

    def in_words(self, translator: Translator) -> str:
        problems = (f"  {translator.refusal(each)}" for each in self.details.get("problems", ()))
        return "\n".join([translator.refusal(self.reason), *problems])


class NotUnderstood(Refusal):
    """A command whose words could not be read."""
