"""Reads frames, and answers each request with one result or one error."""

import threading
from collections.abc import Callable
from typing import IO

import msgspec

from surefoot.errors import BrowserError, SurefootError
from surefoot.messaging.connection import Connection
from surefoot.messaging.framing import FramingError, read_frame
from surefoot.messaging.log import log, log_path
from surefoot.messaging.messages import (
    PROTOCOL,
    Error,
    Hello,
    Incoming,
    Request,
    Result,
    Return,
    TabRequest,
)

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Envelope(msgspec.Struct):
    id: int | None = None


def serve(source: IO[bytes], output: IO[bytes]) -> int:
    """Answer until the input ends. Returns the exit code."""
    connection = Connection(output)
    try:
        while (payload := read_frame(source)) is not None:
            _receive(payload, connection)
    except FramingError as error:
        # After a broken frame there is no telling where the next one starts.
        log().error("Stopped: %s", error)
        return 2
    except BrokenPipeError:
        log().error("Stopped: the browser closed the connection before a reply.")
    return 0


def _receive(payload: bytes, connection: Connection) -> None:
    try:
        message: Incoming = msgspec.json.decode(payload, type=Incoming)
    except _UNREADABLE as error:
        connection.send(Error(_id_in(payload), "bad_message", f"Unreadable message: {error!s:.300}"))
        return
    match message:
        case Return():
            connection.deliver(message)
        case Hello():
            _greet(message, connection)
        case TabRequest():
            # A daemon, so that waiting for a page never keeps the host alive after the browser.
            threading.Thread(target=_answer, args=(message, connection), daemon=True).start()
        case _:
            _answer(message, connection)


def _id_in(payload: bytes) -> int | None:
    try:
        return msgspec.json.decode(payload, type=_Envelope).id
    except _UNREADABLE:
        return None


def _greet(hello: Hello, connection: Connection) -> None:
    if hello.protocol != PROTOCOL:
        mismatch = (
            f"The extension speaks protocol {hello.protocol} and the host speaks {PROTOCOL}. "
            "Install both from the same release, and reload the extension."
        )
        connection.send(Error(hello.id, "wrong_protocol", mismatch))
        return
    connection.profile = hello.profile
    connection.send(Result(hello.id, None))
    try:
        _load_handler()  # Now, so that the first pick does not wait for it.
    except Exception:
        log().exception("The core did not load.")  # The next request reports it.


def _load_handler() -> Callable[[Request, Connection], object]:
    """The core takes several times as long to import as the rest, so `hello` goes without it."""
    from surefoot.messaging.handlers import handle

    return handle


def _answer(request: Request, connection: Connection) -> None:
    try:
        connection.send(Result(request.id, _load_handler()(request, connection)))
    except BrokenPipeError:
        raise
    except Exception as error:
        connection.send(_error_reply(request, error))


def _error_reply(request: Request, error: Exception) -> Error:
    # It may quote the input or a file's name, and has to be UTF-8 that fits in a frame.
    message = f"{error!s:.2000}".encode(errors="replace").decode()
    match error:
        case FramingError():
            return Error(request.id, "too_large", message)
        case msgspec.ValidationError():
            return Error(request.id, "bad_message", f"Unreadable message: {message}")
        case BrowserError():
            return Error(request.id, "page", message)
        case SurefootError():
            return Error(request.id, "bad_input", message)
    log().error("%s failed.", type(request).__name__, exc_info=error)
    fault = f"The host failed with {type(error).__name__}. The details are in {log_path()}."
    return Error(request.id, "internal", fault)
