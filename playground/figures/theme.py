"""Every colour, named by its meaning. Figures and style sheets both refer to them as `var(--svm-name)`."""

import re
from dataclasses import dataclass

_LIGHT_AND_DARK = {
    "plus": ("#0877bd", "#4aa8e8"),
    "minus": ("#f08a12", "#f9a23f"),
    "plus-text": ("#0669a8", "#6dbcf2"),
    "minus-text": ("#a85a00", "#f9b05c"),
    "street": ("#0b7d5e", "#3ecfa3"),
    "slack": ("#c81e5b", "#ff7aa5"),
    "own": ("#6b3fd4", "#b69cff"),
    "rival": ("#7a6a00", "#d9c94a"),
    "ink": ("#1c2430", "#eef1f6"),
    "faint": ("#5f6b7a", "#a2adbd"),
    "grid": ("#e9edf2", "#232a36"),
    "rule": ("#c5cdd8", "#414b5c"),
    "paper": ("#ffffff", "#0e1117"),
    "card": ("#f3f5f9", "#1a1f2a"),
}
_WASHES = {"clear": 0, "wash": 0.11, "tint": 0.32, "veil": 0.6}


def _palette(mode: int) -> dict[str, str]:
    solid = {name: shades[mode] for name, shades in _LIGHT_AND_DARK.items()}
    return solid | {
        f"{name}-{kind}": f"rgba({','.join(map(str, bytes.fromhex(shade[1:])))},{opacity})"
        for name, shade in solid.items()
        for kind, opacity in _WASHES.items()
    }


LIGHT, DARK = _palette(0), _palette(1)
CLEAR = "rgba(0,0,0,0)"
FONT = '"Source Sans", "Source Sans Pro", "Helvetica Neue", Arial, sans-serif'
CLASS_COLOUR = {1: "plus", -1: "minus"}
CLASS_SYMBOL = {1: "circle", -1: "diamond"}


def colour(name: str) -> str:
    return f"var(--svm-{name})"


def in_palette(text: str, palette: dict[str, str]) -> str:
    return re.sub(r'(?<=")var\(--svm-([a-z-]+)\)(?=")', lambda found: palette.get(found[1], found[0]), text)


@dataclass(frozen=True)
class RenderOptions:
    """How a figure will be shown."""

    size: float = 1.0
    """Text, lines and markers are this many times their usual size."""
    width: float = 760
    height: float = 540
    """Of the plot area, in pixels."""
    moving: bool = False
    """A drag is under way, so speed counts for more than fine curves."""

    @property
    def font_size(self) -> float:
        return self.size * (15 if min(self.width, self.height) > 300 else 13)

    @property
    def shape(self) -> float:
        return self.width / self.height
