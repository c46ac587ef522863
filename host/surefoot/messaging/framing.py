"""Chrome's native messaging frames: a 32-bit length in native byte order, then that many bytes."""

import struct
from typing import IO

from surefoot.errors import SurefootError

# Chrome sends no more than the first, and drops a host that sends more than the second.
MAX_INCOMING_BYTES = 64 * 1024 * 1024
MAX_OUTGOING_BYTES = 1024 * 1024

_LENGTH = struct.Struct("=I")


class FramingError(SurefootError):
    """A frame is cut short or too large."""


def read_frame(stream: IO[bytes]) -> bytes | None:
    """The next frame of a buffered stream, or None if the stream ends between frames."""
    header = stream.read(_LENGTH.size)
    if not header:
        return None
    if len(header) < _LENGTH.size:
        raise FramingError(f"The input ended {len(header)} bytes into a frame's length.")
    (length,) = _LENGTH.unpack(header)
    if length > MAX_INCOMING_BYTES:
        raise FramingError(f"A frame of {length:,} bytes is over the limit of {MAX_INCOMING_BYTES:,}.")
    payload = stream.read(length)
    if len(payload) < length:
        raise FramingError(f"The input ended {len(payload):,} bytes into a frame of {length:,}.")
    return payload


def write_frame(stream: IO[bytes], payload: bytes) -> None:
    """Write one frame, or nothing at all if Chrome would refuse it."""
    if len(payload) > MAX_OUTGOING_BYTES:
        raise FramingError(
            f"A message of {len(payload):,} bytes is over Chrome's limit of {MAX_OUTGOING_BYTES:,}."
        )
    stream.write(_LENGTH.pack(len(payload)) + payload)
    stream.flush()
