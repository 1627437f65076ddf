"""What points are called, on the canvas and in formulas alike."""

from string import ascii_uppercase

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def index_of(row: int, names: str) -> str:
    """As a subscript has it: 1, 2, … or A, B, … Z, AA."""
    if names != "letters":
        return str(row + 1)
    return (index_of(row // 26 - 1, names) if row >= 26 else "") + ascii_uppercase[row % 26]


def name_of(row: int, names: str) -> str:
    return index_of(row, names) if names == "letters" else "x" + index_of(row, names).translate(_LOWERED)
