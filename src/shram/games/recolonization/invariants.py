"""What the verbs keep true of a sheet, demanded of one that came from outside."""

from shram.core.text import LARGEST
from shram.engine.attacks import Profile
from shram.exchange.invariants import must
from shram.games.recolonization.rules.pools import LARGEST_POOL
from shram.games.recolonization.rules.sheet import Sheet
from shram.games.recolonization.rules.values import DAMAGES, Rules


def check_sheet(sheet: Sheet, rules: Rules) -> None:
    track = sheet.track
    must(0 <= sheet.stamina <= LARGEST, 1 <= sheet.size <= LARGEST)
    must(track.filled <= track.boxes == sheet.size + sheet.stamina)
    courses = (
        n for each in (sheet.first_aid, sheet.hospital) for n in (each.successes, each.pause)
    )
    must(min(*map(track.count, DAMAGES), sheet.bled, sheet.healed, *courses) >= 0)
    must(0 <= sheet.rating <= LARGEST, *(each.name.strip() for each in sheet.wounds))
    must(*(scar.strip() for scar in sheet.scars))


def check_profile(profile: Profile) -> None:
    must(profile.pool is not None and abs(profile.pool) <= LARGEST_POOL)
    must(profile.damage in DAMAGES, not profile.outcomes)
