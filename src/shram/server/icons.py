"""The page's icons as one SVG sprite. They come from the `lucide` package."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

PAGE_FOLDER = Path(__file__).parents[1] / "page"
_SVG = "http://www.w3.org/2000/svg"


@cache
def icon_sprite() -> bytes:
    """Holds a symbol for each `icon("name")` in the page's scripts, and no others."""
    scripts = (path.read_text("utf-8") for path in PAGE_FOLDER.rglob("*.js"))
    names = {name for script in scripts for name in re.findall(r'\bicon\("([a-z0-9-]+)"', script)}
    sprite = ElementTree.Element("svg", xmlns=_SVG)
    with (files("lucide") / "lucide.zip").open("rb") as data, ZipFile(data) as icons:
        for name in sorted(names):
            symbol = ElementTree.SubElement(sprite, "symbol", id=name, viewBox="0 0 24 24")
            for shape in ElementTree.fromstring(icons.read(f"{name}.svg")):
                ElementTree.SubElement(symbol, shape.tag.removeprefix(f"{{{_SVG}}}"), shape.attrib)
    return ElementTree.tostring(sprite)
