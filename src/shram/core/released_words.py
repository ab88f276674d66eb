"""The verbs and options that each release added. A beginning means the oldest that fits."""

_FIRST_RELEASE = {
    "verb": (
        "add afflict amend armor backup bleed calc check condition consciousness damage defeat "
        "diagnose die duel equip export faint finish first-aid heal help hide hit house-rules "
        "import import-roster initiative link log new next odds play profile redo remove rename "
        "repair reveal revive rule rules run serve set show simulate stabilize stage treat undo "
        "verify wait wake weakness weapon wear wound "
    ),
    "field": (
        "advance all amount armor at attacks base before bleeding by campaign cause close "
        "command condition count coverage deadly degree demo entry exact fights file first "
        "force game gm help hidden host hp ignores-armor json keep-going key kind lan lang like "
        "limit max-hp mechanism met multiplier name no-browser note npc order outcome outcomes "
        "part per-round piece player players pool port preview quality quick recovery remove "
        "revoke rolls rounds rows rules scar scene scratch second seed severity size spectator "
        "stages stamina state step steps strength strike successes target template text tier "
        "time track type until update value verb version weapon weapons who wound "
    ),
}
_SECOND_RELEASE = {
    "verb": (
        "balance bench bestiary campaigns chances danger edit encounter end-fight hospital "
        "host import-bestiary note recap recover renumber restore spawn start starter tables "
        "template title "
    ),
    "field": (
        "as backup bestiary bring-back cap column commands contents data days encoding "
        "encounter every invite language new only prefix put-away relink return round side "
        "starter term title trusted turns untrusted url with "
    ),
}


def oldest(kind: str, identifiers: list[str]) -> list[str]:
    """Those of the identifiers that came in the earliest release."""
    for release in (_FIRST_RELEASE, _SECOND_RELEASE):
        words = release.get(kind, "").split()
        if released := [each for each in identifiers if each in words]:
            return released
    return identifiers
