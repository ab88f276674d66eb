"""The arithmetic of a hit's steps, as text. Every number in it is the step's own."""

from fractions import Fraction

from shram.core.report import Step
from shram.i18n import Translator


def formula(step: Step, translator: Translator) -> str:
    terms = {term.name: term.value for term in step.terms}
    if step.code == "raw":
        return _raw(terms, step.value, translator)
    if step.code == "quick":
        return _quick(terms, step.value, translator)
    if step.code.startswith("ladder") and terms.get("share", 1) != 1:
        return f"{translator.number(terms['move'])} × {translator.number(terms['share'])} = "
    return ""


def _raw(terms: dict[str, Fraction], value: Fraction, translator: Translator) -> str:
    number = translator.number
    added = (terms["contribution"], terms["quality"])
    text = number(terms["base"]) + "".join(f" {'−+'[n >= 0]} {number(abs(n))}" for n in added)
    factors = f" × {number(terms['band'])}"
    if "weakness" in terms:
        factors += f" × {number(terms['weakness'])} ({translator.word('term', 'weakness')})"
    if terms["base"] + sum(added) < 0:
        return f"({text}){factors} → 0"
    rounding = "" if terms["exact"] == value else f" → {number(value)}"
    return f"({text}){factors} = {number(terms['exact'])}{rounding}"


def _quick(terms: dict[str, Fraction], value: Fraction, translator: Translator) -> str:
    share, text = terms["share"], translator.number(terms["raw"])
    if share.numerator == 1 and share != 1:
        text += f" ÷ {share.denominator}"
    elif share not in (0, 1):
        text += f" × {translator.number(share)}"
    if terms["less"]:
        text += f" − {translator.number(terms['less'])}"
    return f"{text} → {translator.number(value)}"
