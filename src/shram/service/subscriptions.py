"""Telling open screens of a change. A transport asks for the news, and delivers it."""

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


def refresh(shelf: Campaigns, subscribers: Iterable[Subscriber]) -> list[Subscriber]:
    """Gives those whose `update` is new. One that told nothing new would still tell a secret."""
    before = {each: each.update for each in subscribers}
    behind: dict[ServedCampaign, list[tuple[Subscriber, Viewer]]] = defaultdict(list)
    # Each is read before the links are, so that one revoked meanwhile is noticed next time.
    versions: dict[ServedCampaign, object] = {}
    for each in before:
        try:
            if each.seen:
                if (campaign := each.seen[0]) not in versions:
                    versions[campaign] = campaign.version()
                if versions[campaign] == each.seen[1]:
                    continue
            campaign, viewer = shelf.holder_of(each.token)
            behind[campaign].append((each, viewer))
        except Exception as fault:  # One table's fault must not end the watch.
            _fail(each, fault, hosted=shelf.hosted)
    for campaign, screens in behind.items():
        try:
            _draw(campaign, screens, versions.get(campaign) or campaign.version())
        except Exception as fault:
            for each, _ in screens:
                _fail(each, fault, hosted=shelf.hosted)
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


def _fail(subscriber: Subscriber, fault: Exception, *, hosted: bool) -> None:
    subscriber.seen = None
    refusal = fault if isinstance(fault, Refusal) else Refusal("internal", text="")
    if refusal.code == "unauthorized":
        subscriber.update = Update("ended")
        return
    if refusal.code != "trouble" and refusal.key != "no-campaign.gone":
        refusal = Refusal("trouble.hosted" if hosted else "trouble", reason=refusal.code)
    subscriber.update = Update("trouble", refuse(refusal, subscriber.lang).body)
