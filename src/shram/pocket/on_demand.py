"""Libraries that are fetched when first imported. Python cannot wait for one, so it stops."""

import sys
from importlib import import_module, invalidate_caches

import msgspec


class Wanted(BaseException):
    """Not an Exception, so that it passes every handler on its way to the worker."""


class _Finder:
    """It is last on `sys.meta_path`, so it is asked only about what is not installed."""

    def __init__(self) -> None:
        self.modules: list[str] = []
        self.wanted: str | None = None

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.modules:
            self.wanted = name
            raise Wanted(name)


_FINDER = _Finder()


def watch(modules: str) -> None:
    """`modules` is a JSON list of names."""
    _FINDER.modules = msgspec.json.decode(modules)
    sys.meta_path.append(_FINDER)


def take_wanted() -> str | None:
    wanted, _FINDER.wanted = _FINDER.wanted, None
    return wanted


def import_installed(module: str) -> None:
    """Imports what was just installed, without its optional extras: openpyxl tries NumPy."""
    invalidate_caches()
    sys.meta_path.remove(_FINDER)
    try:
        import_module(module)
    finally:
        sys.meta_path.append(_FINDER)
