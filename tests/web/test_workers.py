"""The pool of workers answers every job, whatever becomes of its processes."""

import asyncio
from concurrent.futures import Future

import pytest

from shram.core.errors import Refusal
from shram.server import workers


class PoolThatBreaksAsItTakesAJob:
    """Pebble leaves such a job's future unanswered for good."""

    def __init__(self, *_):
        self.active = True

    def schedule(self, job, timeout):
        self.active = False
        return Future()


def test_a_job_given_to_a_breaking_pool_is_refused_and_not_waited_for(monkeypatch):
    monkeypatch.setattr(workers, "ProcessPool", PoolThatBreaksAsItTakesAJob)
    with pytest.raises(Refusal) as refused:
        asyncio.run(asyncio.wait_for(workers.Workers(1).run(print), 10))
    assert refused.value.key == "internal.worker"
