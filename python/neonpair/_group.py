"""The names of a pairing's groups."""

from enum import IntEnum
from typing import Final


class Group(IntEnum):
    """The scalars, the pairing's two arguments, and its result."""

    ZR = 0
    G1 = 1
    G2 = 2
    GT = 3


ZR: Final = Group.ZR
G1: Final = Group.G1
G2: Final = Group.G2
GT: Final = Group.GT
