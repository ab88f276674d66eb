"""A campaign for tests to play in."""

import pytest

from shram import Campaign, Refusal


class Table:
    def __init__(self, path, game, lang="en"):
        self.path = path
        self.campaign = Campaign.create(path, game, lang=lang)

    def do(self, *commands, **settings):
        """Gives the answer to the last command."""
        return [self.campaign.execute(command, **settings) for command in commands][-1]

    def sheet(self, name):
        return self.do({"verb": "show", "args": {"who": name}})["characters"][0]

    def refusal(self, command):
        """The command must be refused, with a message, and change nothing."""
        before = self.do("show"), self.do("log")
        with pytest.raises(Refusal) as caught:
            self.do(command)
        assert str(caught.value)
        assert (self.do("show"), self.do("log")) == before
        return caught.value

    def refused(self, command):
        return self.refusal(command).code
