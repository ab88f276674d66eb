"""Checking a campaign's file."""

from shram.campaign.registry import verb
from shram.core.report import note
from shram.desk.desk import Errand
from shram.language.answers import Answer


@verb("campaign", mode="desk")
def verify(errand: Errand) -> Answer:
    from shram.campaign.audit import audit

    with errand.desk.store.transaction():
        entries = audit(errand.desk.journal)
    return errand.answer(note("verified", entries=entries), verified=entries)
