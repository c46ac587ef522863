import io
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.messaging.framing import (
    MAX_INCOMING_BYTES,
    MAX_OUTGOING_BYTES,
    FramingError,
    read_frame,
    write_frame,
)


def framed(*payloads):
    stream = io.BytesIO()
    for payload in payloads:
        write_frame(stream, payload)
    return stream.getvalue()


def frames_in(data):
    stream = io.BytesIO(data)
    return list(iter(lambda: read_frame(stream), None))


def test_a_frame_is_its_length_in_bytes_and_then_the_bytes():
    assert framed('"é"'.encode()) == struct.pack("=I", 4) + b'"\xc3\xa9"'


@given(st.lists(st.binary()))
def test_what_is_written_is_read_back(payloads):
    assert frames_in(framed(*payloads)) == payloads


@given(st.binary(), st.data())
def test_a_frame_that_is_cut_anywhere_is_refused(payload, data):
    whole = framed(payload)
    cut = data.draw(st.integers(1, len(whole) - 1))
    with pytest.raises(FramingError, match="ended"):
        frames_in(whole[:cut])


@given(st.lists(st.sampled_from([b"\0", b"\0\0\0", b"\1", b"\3", b"\xff", b"{}"])).map(b"".join))
def test_any_bytes_are_read_in_full_or_refused(data):
    try:
        payloads = frames_in(data)
    except FramingError:
        return
    assert framed(*payloads) == data


def test_an_oversized_frame_is_refused_before_it_is_read():
    stream = io.BytesIO(struct.pack("=I", MAX_INCOMING_BYTES + 1) + b"rest")
    with pytest.raises(FramingError, match="over the limit"):
        read_frame(stream)
    assert stream.read() == b"rest"


def test_one_byte_more_than_chrome_takes_is_not_written():
    assert len(framed(bytes(MAX_OUTGOING_BYTES))) == 4 + 2**20
    stream = io.BytesIO()
    with pytest.raises(FramingError, match="Chrome's limit"):
        write_frame(stream, bytes(MAX_OUTGOING_BYTES + 1))
    assert stream.getvalue() == b""
