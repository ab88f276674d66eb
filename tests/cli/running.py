"""The terminal command as a process of its own."""

import os
import subprocess
import sys

SHRAM = [sys.executable, "-m", "shram"]


def run(path, *words, env=(), **options):
    """The finished process, with its output as bytes."""
    variables = os.environ | {"SHRAM_LANG": "en", "PYTHONIOENCODING": "utf-8"} | dict(env)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | options
    return subprocess.run([*SHRAM, "-c", path, *words], env=variables, check=False, **options)
