"""The campaigns in the data folder."""

from typing import Annotated

from msgspec.structs import asdict

from shram.core.report import Note, note
from shram.engine import field_types
from shram.engine.verb import conflict, verb
from shram.engine.verbs.fields import Flag
from shram.service import data_folder
from shram.service.invocation import Invocation
from shram.views.answers import Answer
from shram.views.shelf import CampaignView

Named = Annotated[str, field_types.Text(300)]


class CampaignList(Answer, frozen=True, kw_only=True):
    campaigns: list[CampaignView]


@verb("campaign", mode="service", standalone=True, local=True)
def campaigns(
    invocation: Invocation,
    *,
    all_: Flag = False,
    put_away: Named | None = None,
    bring_back: Named | None = None,
) -> CampaignList:
    if put_away and bring_back:
        raise conflict("put-away", "bring-back")
    folder, preview = (
        data_folder.DataFolder(data_folder.usual_folder()),
        invocation.settings.preview,
    )
    notes: list[Note] = []
    if named := put_away or bring_back:
        path = folder.file_for(named)
        if not preview:
            data_folder.put_away(path, away=bool(put_away))
        notes.append(note("put-away" if put_away else "brought-back", name=path.name))
    found = folder.views(invocation.translator)
    shown = [each for each in found if all_ or not each.put_away]
    if not found:
        notes.append(note("campaigns.none", path=str(folder.path)))
    elif len(shown) < len(found):
        notes.append(note("campaigns.put-away", count=len(found) - len(shown)))
    return CampaignList(**asdict(invocation.answer(*notes, preview=preview)), campaigns=shown)
