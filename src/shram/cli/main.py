"""The `shram` command."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

# The answer was lost, though the command may be done: 1 would say that nothing has changed.
UNSHOWN = 3
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        # Modules are never garbage: sweeping them as they load, and at exit, only costs time.
        gc.disable()
        from shram.cli.arguments import run
        from shram.cli.output import prepare_streams

        if arguments is None:
            gc.freeze()
        gc.enable()
        prepare_streams()
        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            with suppress(OSError):
                print(f"shram: {error}", file=sys.stderr)
        # Or Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return UNSHOWN
    return status
