"""The verbs that change or question a state. Importing a module declares its verbs."""

from shram.campaign.verbs import (  # noqa: F401
    history,
    house,
    ide4_bosses,
    ide4_care,
    ide4_gear,
    ide4_hits,
    ide4_sheets,
    ide4_wounds,
    imports,
    profile,
    recolonization,
    roster,
    time,
)
