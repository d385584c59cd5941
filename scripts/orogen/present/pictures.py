"""Figures as a page holds them. Free of matplotlib, which writing a page does not need."""

import base64
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    svg: bytes

    @property
    def address(self) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg).decode()

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in CSS pixels."""
        width, height = re.findall(rb'width="([\d.]+)pt" height="([\d.]+)pt"', self.svg)[0]
        return round(float(width) * 4 / 3), round(float(height) * 4 / 3)


def load_pictures(folder: str | Path, *inside: str) -> dict[str, Picture]:
    """What `save_drawings` wrote there, or in these of its folders, by the drawings' names."""
    pictures = {}
    for path in sorted(p for part in inside or [""] for p in Path(folder, part).glob("*.txt")):
        title, _, caption = path.read_text(encoding="utf-8").partition("\n\n")
        name = path.relative_to(folder).with_suffix("").as_posix()
        pictures[name] = Picture(title, caption.strip(), path.with_suffix(".svg").read_bytes())
    return pictures
