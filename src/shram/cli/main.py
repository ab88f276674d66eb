"""The `shram` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

# The exit status when printing failed. The command may have been stored, and 1 would deny that.
ANSWER_NOT_SHOWN = 3
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        # The import is here so that Ctrl-C during it gives no traceback. Garbage collection is
        # paused meanwhile: modules are never garbage, and scanning them slows every command.
        gc.disable()
        from shram.cli.arguments import run

        if arguments is None:
            gc.freeze()
            # The game is imported later, and must not be scanned at exit either.
            atexit.register(gc.freeze)
        gc.enable()
        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            with suppress(OSError):
                print(f"shram: {error}", file=sys.stderr)
        # Otherwise Python would fail again when it flushes stdout at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return ANSWER_NOT_SHOWN
    return status
