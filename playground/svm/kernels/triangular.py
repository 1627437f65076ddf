"""Triangular systems, which NumPy would solve at the cubic cost of full ones."""

import numpy as np

from playground.arrays import Floats

BLOCK = 32


def solve_upper(U: Floats, right: Floats) -> Floats:
    """Back substitution, a block of rows at a time."""
    x = np.array(right)
    for start in reversed(range(0, len(x), BLOCK)):
        rows = slice(start, start + BLOCK)
        x[rows] = np.linalg.solve(U[rows, rows], x[rows])
        if start:
            x[:start] -= U[:start, rows] @ x[rows]
    return x


def solve_lower(L: Floats, right: Floats) -> Floats:
    """Read backwards, a lower triangle is an upper one."""
    return solve_upper(L[::-1, ::-1], right[::-1])[::-1]
