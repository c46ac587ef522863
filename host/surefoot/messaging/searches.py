"""The popup's search. It runs on a thread of its own, because a model may take minutes to arrive."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from msgspec import Struct

from surefoot.browsers.page import page_settings
from surefoot.chains.chain import Chain
from surefoot.chains.ranking import build_chain
from surefoot.errors import InputError
from surefoot.messaging.log import log
from surefoot.messaging.search_views import Download, SearchView, answered_view, working_view
from surefoot.messaging.tab_frames import ExtensionFrame
from surefoot.model.settings import Settings

if TYPE_CHECKING:
    from surefoot.search.finding import Answer

# A search that ends sooner is answered at once, and never shown as under way.
QUICK_SECONDS = 0.3


class _Search(Struct):
    top: ExtensionFrame
    words: str
    outcome: Answer | Exception | None = None
    accepted: set[int] = set()


class Searches:
    """Only the latest counts. It is kept in memory, since its refs mean nothing once the page is gone."""

    def __init__(self) -> None:
        self._latest: _Search | None = None
        # Not a search's own: the one that began the download may have been replaced.
        self._download: Download | None = None

    def start(self, top: ExtensionFrame, words: str, settings: Settings) -> SearchView | None:
        search = self._latest = _Search(top, words)
        thread = threading.Thread(target=self._run, args=(search, settings), daemon=True)
        thread.start()
        thread.join(QUICK_SECONDS)
        return self.view()

    def view(self) -> SearchView | None:
        """Never waits. A search that failed raises its error, once."""
        if (search := self._latest) is None:
            return None
        if (outcome := search.outcome) is None:
            return working_view(search.top.tab, search.words, self._download)
        if isinstance(outcome, Exception):
            self.clear()
            raise outcome
        return answered_view(search.top.tab, search.words, outcome)

    def clear(self) -> None:
        self._latest = None

    def open(self, top: ExtensionFrame, ref: int, settings: Settings) -> Chain:
        """A match's chain. The user has thereby accepted the match, which counts once for each search."""
        from surefoot.history import HistoryUnavailable
        from surefoot.search.finding import Answer, accept

        search = self._latest
        hits = search.outcome.hits if search and isinstance(search.outcome, Answer) else ()
        hit = next((each for each in hits if each.ref == ref), None)
        if not (search and hit and search.top == top):
            raise InputError("That match is from an earlier search. Search again.")
        capture = top.capture(ref, page_settings(settings))
        if ref not in search.accepted:
            search.accepted.add(ref)
            try:
                accept(hit)
            except HistoryUnavailable as error:
                log().error("The match was not counted: %s", error)  # The next search says so too.
        return build_chain(capture, settings)

    def _run(self, search: _Search, settings: Settings) -> None:
        try:
            # Here, so that a host which only picks never loads numpy or ONNX Runtime.
            from surefoot.search import encoding, finding, request

            request.check_words(search.words)  # Before any download.
            encoder = encoding.load_encoder(settings.search.model, self._note_download)
            self._download = None
            if search is self._latest:
                search.outcome = finding.search(search.top, search.words, settings, encoder)
        except Exception as error:
            self._download = None
            search.outcome = error

    def _note_download(self, done: int, total: int) -> None:
        self._download = Download(done, total)
