"""Finds or installs the programs that the tests need."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# Outside the checkout: Wine's folder holds a link to the whole disk.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "shram-platforms"


def try_apt(*packages: str) -> None:
    """Does nothing where we may not install Debian's packages."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for words in (["update", "-qq"], ["install", "-qqy", "--no-install-recommends", *packages]):
            subprocess.run(["apt-get", *words], env=quiet, check=False)


def from_debian(program: str, *packages: str) -> None:
    if not shutil.which(program):
        try_apt(*packages)
    if not shutil.which(program):
        sys.exit(f"{program} is needed on PATH. On Debian: sudo apt install {' '.join(packages)}")


def conda_environment(folder: Path, *wanted: str) -> None:
    micromamba = shutil.which("micromamba") or sys.exit(
        f"micromamba is needed on PATH, to install {wanted[-1]} from conda-forge."
    )
    command = [micromamba, "create", "--quiet", "--yes", "--prefix", str(folder)]
    command += ["--override-channels", "--channel", "conda-forge", *wanted]
    # Packages for Windows ask which Windows this is.
    done = subprocess.run(command, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=False)
    if done.returncode:
        sys.exit(f"{wanted[-1]} could not be installed. The first run needs a network.")


def from_conda(program: str, package: str) -> None:
    """Afterwards it is on this process's PATH."""
    folder = CACHE / package
    os.environ["PATH"] += f"{os.pathsep}{folder / 'bin'}"
    if not shutil.which(program):
        conda_environment(folder, package)
