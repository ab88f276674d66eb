"""Works out which open screens need a new view. A transport delivers the updates."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from shram.core.errors import Refusal
from shram.core.records import View, encode
from shram.service.access import Viewer, has_access
from shram.service.projection import Projection
from shram.service.replies import refuse
from shram.service.served import Campaigns, ServedCampaign

Drawing = Callable[[Projection, Viewer, str], View]


class Update(NamedTuple):
    """`ended` says that the link no longer works."""

    name: Literal["table", "trouble", "ended"]
    data: bytes = b""


@dataclass(eq=False)
class Subscriber:
    token: str
    drawing: Drawing
    lang: str
    update: Update | None = None
    # The campaign that `update` was drawn from, and its version then.
    seen: tuple[ServedCampaign, object] | None = None


def refresh(campaigns: Campaigns, subscribers: Iterable[Subscriber]) -> list[Subscriber]:
    """Redraws the screens, and gives those whose `update` has changed.

    Unchanged updates are skipped: their timing would betray a hidden NPC's turn.
    """
    before = {each: each.update for each in subscribers}
    stale: dict[ServedCampaign, list[tuple[Subscriber, Viewer]]] = defaultdict(list)
    # A version is read before the links, so that a link revoked meanwhile is noticed next time.
    versions: dict[ServedCampaign, object] = {}
    for each in before:
        try:
            if each.seen:
                if (campaign := each.seen[0]) not in versions:
                    versions[campaign] = campaign.version()
                if versions[campaign] == each.seen[1]:
                    continue
            campaign, viewer = campaigns.holder_of(each.token)
            stale[campaign].append((each, viewer))
        except Exception as fault:  # One table's fault must not end the watch.
            report_fault(each, fault, hosted=campaigns.hosted)
    for campaign, screens in stale.items():
        try:
            _draw(campaign, screens, versions.get(campaign) or campaign.version())
        except Exception as fault:
            for each, _ in screens:
                report_fault(each, fault, hosted=campaigns.hosted)
    return [each for each, update in before.items() if each.update != update]


def _draw(
    campaign: ServedCampaign, screens: list[tuple[Subscriber, Viewer]], version: object
) -> None:
    drawn: dict[tuple[Viewer, Drawing, str], Update] = {}
    with campaign.session.snapshot() as projection:
        for each, viewer in screens:
            key = viewer, each.drawing, each.lang
            if not has_access(viewer, projection.state):
                drawn[key] = Update("ended")
            elif key not in drawn:
                drawn[key] = Update("table", encode(each.drawing(projection, viewer, each.lang)))
            each.update, each.seen = drawn[key], (campaign, version)


def report_fault(subscriber: Subscriber, fault: Exception, *, hosted: bool) -> None:
    """Tells a screen why it cannot be updated. The next refresh tries it again."""
    subscriber.seen = None
    if not isinstance(fault, Refusal):
        if not subscriber.update or subscriber.update.name != "trouble":
            logging.getLogger("shram").error("a screen was not updated", exc_info=fault)
        refusal = Refusal("trouble.screen")
    elif fault.code == "unauthorized":
        subscriber.update = Update("ended")
        return
    elif fault.code == "trouble" or fault.key == "no-campaign.gone":
        refusal = fault
    else:
        refusal = Refusal("trouble.hosted" if hosted else "trouble", reason=fault.code)
    subscriber.update = Update("trouble", refuse(refusal, subscriber.lang).body)
