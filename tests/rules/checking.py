"""Short ways to say what an answer must hold."""


def holds(found, **expected):
    assert {key: found[key] for key in expected} == expected


def after(table, *commands, **settings):
    """The first sheet in the answer to the last command."""
    return table.do(*commands, **settings)["characters"][0]


def notes(answer):
    return [each["code"] for each in answer["notes"]]


def prompts(answer):
    return [each["code"] for each in answer["prompts"]]
