"""Turns healing off for a block of code."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_off = ContextVar("surefoot_no_heal", default=False)


@contextmanager
def no_heal() -> Iterator[None]:
    """In this block and thread nothing is healed: what would have been is only suggested."""
    token = _is_off.set(True)
    try:
        yield
    finally:
        _is_off.reset(token)


def is_healing_off() -> bool:
    return _is_off.get()
