"""What runs in a host's worker processes, and the log that they share with the host."""

import logging
import resource
import tempfile
import traceback
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from shram.service.access import table_of
from shram.service.hosting.operations import hosted_operations
from shram.service.hosting.table import HostedTable, Hosting
from shram.service.operations import answer_to_fault, perform
from shram.service.replies import Reply, reply
from shram.views.answers import Done


class _Formatter(logging.Formatter):
    """Leaves out the text of exceptions and of libraries' messages, which may quote a request."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage() if record.name == "shram" else f"fault in {record.name}"
        line = f"{self.formatTime(record)} {record.levelname} {message}"
        if not record.exc_info or not (fault := record.exc_info[1]):
            return line
        frames = traceback.format_tb(fault.__traceback__)
        return f"{line}: {type(fault).__name__}\n{''.join(frames).rstrip()}"


def start_logging() -> None:
    """Logs to standard error, which systemd keeps."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logging.basicConfig(handlers=[handler], level=logging.ERROR, force=True)
    logging.getLogger("shram").setLevel(logging.INFO)


def set_up_worker(megabytes: int) -> None:
    start_logging()
    with suppress(ValueError, OSError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)


def run_job(job: Callable[[], Reply], lang: str, scratch: Path) -> Reply:
    """Temporary files go into `scratch`, which the host removes even if the worker is killed."""
    tempfile.tempdir = str(scratch)
    try:
        return job()
    except Exception as fault:
        return answer_to_fault(fault, lang, hosted=True)


def perform_operation(
    hosting: Hosting,
    token: str,
    route: tuple[str, str],
    lang: str,
    params: Mapping[str, str],
    data: bytes,
) -> Reply:
    [wanted] = [op for op in hosted_operations(hosting.limits) if (op.method, op.path) == route]
    with closing(HostedTable(hosting, table_of(token))) as table:
        outcome = perform(table, token, wanted, lang, params, data)
    assert isinstance(outcome, Reply)
    return outcome


def daily_upkeep(hosting: Hosting) -> Reply:
    counts = hosting.folder.run_upkeep(hosting.limits.most_backup_bytes)
    logging.getLogger("shram").info("daily round: %d tables kept, %d deleted, %d failed", *counts)
    return reply(Done())
