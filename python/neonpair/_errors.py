"""One exception for each status of the library."""

from __future__ import annotations

from typing import ClassVar

_BY_STATUS: dict[int, type[Error]] = {}


class Error(Exception):
    """The base of neonpair's exceptions. No message holds a secret."""

    __module__ = "neonpair"

    status: ClassVar[int]
    """The number that the C library returns for the same failure."""

    def __init_subclass__(cls, status: int | None = None) -> None:
        if status is not None:
            cls.status = status
            # Tracebacks and pickles then use the public name.
            cls.__module__ = "neonpair"
            _BY_STATUS[status] = cls


class InvalidArgument(Error, ValueError, status=1):
    """An unknown name, terms of the wrong kind, or elements of different curves or groups."""


class InvalidPolicy(Error, ValueError, status=2):
    """A policy, attribute or schema is not valid, or the scheme or key does not allow it."""


class Unsatisfied(Error, status=3):
    """The attributes do not satisfy the policy, or the identity is another."""


class WrongAuthority(Error, status=4):
    """The data belongs to another authority, scheme or curve than the key."""


class WrongAssociatedData(Error, status=5):
    """The associated data differs from the sender's, or the bytes that bind it are damaged."""


class Damaged(Error, status=6):
    """The data is altered, is cut short, or is not neonpair's."""


class Truncated(Damaged, status=7):
    """A key, or the header of an encrypted file, ends early."""


class WrongKind(Error, status=8):
    """The data is another kind of object, such as a public key in place of a user key."""


class Unsupported(Error, status=9):
    """A later format, scheme or curve, or a call that the key or file cannot serve."""


class LimitExceeded(Error, status=10):
    """A file has more rows or points than the key accepts, or something is too large."""


class StreamError(Error, OSError, status=11):
    """A stream cannot go on or seek there. What a file object raises is passed on as it is."""


class NoRandomness(Error, status=12):
    """The operating system gave no random bytes."""


class InvalidState(Error, ValueError, status=13):
    """The stream has finished or failed, or another call is using it."""


class InternalError(Error, status=14):
    """A bug in the library."""


class BadSignature(Error, status=15):
    """A signature is missing or wrong, or is by another authority or name than the one required."""


class UnknownChannel(Error, status=16):
    """A message belongs to a channel whose capsule has not been opened."""


def exception(status: int, message: str) -> Error:
    """What the native module raises."""
    return _BY_STATUS.get(status, InternalError)(message)
