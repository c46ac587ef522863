"""The host's end of the port, shared by the threads that answer requests."""

import itertools
import threading
from queue import Empty, SimpleQueue
from typing import IO

import msgspec

from surefoot.errors import BrowserError
from surefoot.messaging.framing import write_frame
from surefoot.messaging.messages import Error, PageCall, Result, Return

# Shorter than the extension's wait for a reply, so that a stuck page is not taken for a stuck host.
CALL_TIMEOUT_SECONDS = 10


class Connection:
    def __init__(self, output: IO[bytes]) -> None:
        self.profile = ""
        self._output = output
        self._writing = threading.Lock()
        self._call_ids = itertools.count(1)
        self._waiting: dict[int, SimpleQueue[Return]] = {}

    def send(self, message: Result | Error | PageCall) -> None:
        payload = msgspec.json.encode(message)
        with self._writing:
            write_frame(self._output, payload)

    def call(self, tab: int, frame: int, method: str, args: tuple[object, ...]) -> str:
        """Run a method in a page, and wait until the reader hands over its JSON."""
        call = PageCall(next(self._call_ids), tab, frame, method, args)
        inbox = self._waiting[call.id] = SimpleQueue()
        try:
            self.send(call)
            answer = inbox.get(timeout=CALL_TIMEOUT_SECONDS)
        except Empty:
            raise BrowserError(
                "The page did not answer. Close any alert that it shows, or resume its debugger."
            ) from None
        finally:
            del self._waiting[call.id]
        if answer.error is not None:
            raise BrowserError(answer.error)
        return answer.json

    def deliver(self, answer: Return) -> None:
        if inbox := self._waiting.get(answer.id):  # Otherwise its caller gave up.
            inbox.put(answer)
