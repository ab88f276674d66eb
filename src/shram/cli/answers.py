"""Prints an answer as text, from the same view that a program gets as JSON."""

import sys
from collections.abc import Iterator
from itertools import zip_longest

from shram.cli.help import help_lines, rule_lines
from shram.cli.odds import odds_lines
from shram.cli.results import log_lines, result_lines
from shram.cli.sheets import bestiary_lines, import_lines, show_lines
from shram.cli.styled_text import StyledLine, styled, wrapped, write
from shram.i18n import Translator
from shram.odds.verbs import Chances, Profiles
from shram.odds.views import AttackOdds, Balance, DuelOdds, Simulation
from shram.service.addresses import qr_rows
from shram.service.verbs.campaign import CampaignList, Help
from shram.service.verbs.link import Link
from shram.service.verbs.log import Recap
from shram.service.verbs.restore import Backups, Restored
from shram.service.verbs.rules import RuleList, RuleTemplate
from shram.service.verbs.story import StoryAnswer
from shram.views.answers import Answer, Log
from shram.views.bestiary import Bestiary
from shram.views.imports import ImportedCampaign, ImportedEntry
from shram.views.story import story_lines


def show_answer(answer: Answer, translator: Translator) -> None:
    for line in answer_lines(answer, translator):
        write(line)
    if answer.preview:
        write(styled(translator.say("table.preview"), "bold yellow"))
    elif answer.entry:
        write(styled(translator.say("table.entry", entry=answer.entry), "dim"))
    sys.stdout.flush()


def answer_lines(answer: Answer, translator: Translator) -> Iterator[StyledLine]:
    match answer:
        case Answer(verb="show"):
            return show_lines(answer, translator)
        case Bestiary(verb="bestiary"):
            return bestiary_lines(answer, translator)
        case ImportedCampaign() | ImportedEntry():
            return import_lines(answer, translator)
        case Log():
            return log_lines(answer, translator)
        case Recap():
            return map(StyledLine, answer.recap.split("\n"))
        case StoryAnswer():
            return map(StyledLine, story_lines(answer.story, translator))
        case Help():
            return help_lines(answer, translator)
        case RuleList():
            return rule_lines(answer, translator)
        case RuleTemplate():
            return map(StyledLine, [answer.template.text.rstrip()])
        case Backups() | Restored():
            return _backup_lines(answer)
        case CampaignList():
            return _campaign_lines(answer, translator)
        case Link():
            return _link_lines(answer)
        case AttackOdds() | DuelOdds() | Simulation() | Profiles() | Chances() | Balance():
            return odds_lines(answer, translator)
    return result_lines(answer, translator)


def _backup_lines(answer: Backups | Restored) -> Iterator[StyledLine]:
    # The notes are not wrapped, so that a path in them can be copied.
    yield from (styled(str(each.text), "") for each in answer.notes)
    for backup in answer.backups if isinstance(answer, Backups) else ():
        yield StyledLine((f"{backup.number:>4}  ", "bold"), backup.text)


def _campaign_lines(answer: CampaignList, translator: Translator) -> Iterator[StyledLine]:
    for each in answer.campaigns:
        facts = [translator.say("shelf.put-away")] if each.put_away else []
        if each.game:
            facts += [
                translator.word("game", each.game),
                translator.say("shelf.entries", n=each.entries),
            ]
        yield StyledLine((each.title or each.name, "bold"), ("  " + " · ".join(facts), "dim"))
        yield styled(f"  {each.path}", "cyan")
        if each.trouble:
            yield from wrapped("  ", styled(each.trouble, "red"))
    yield from (line for note in answer.notes for line in wrapped("", styled(str(note.text))))


# Each sign is two QR cells. The light cells are the drawn ones, so that the code can be scanned
# from a dark console that has no colour.
_HALVES = "█▄▀ "


def _link_lines(answer: Link) -> Iterator[StyledLine]:
    if answer.url:
        yield from link_with_code(answer.url)
    yield from (line for note in answer.notes for line in wrapped("", styled(str(note.text))))


def link_with_code(url: str) -> Iterator[StyledLine]:
    """Yields the link and its QR code, or only the link if the console lacks half blocks."""
    yield styled(url, "cyan")
    if b"?" in _HALVES.encode(sys.stdout.encoding, "replace"):
        return
    rows = qr_rows(url, error_level="l", border=2)
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows)):
        cells = (_HALVES[bool(up) + 2 * bool(down)] for up, down in zip(upper, lower, strict=True))
        yield styled("".join(cells), "bright_white on black")
