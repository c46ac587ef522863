"""A search as the popup shows it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from surefoot.model.fingerprint import placed_name, short_name

if TYPE_CHECKING:
    from surefoot.search.finding import Answer, Hit


class Download(Struct, frozen=True):
    """In bytes."""

    done: int
    total: int


class MatchView(Struct, frozen=True):
    ref: int
    name: str
    place: str
    """For example: beside "Phone"."""
    score: str
    parts: tuple[tuple[str, str], ...]


class SearchView(Struct, frozen=True):
    tab: int
    words: str
    state: Literal["working", "found", "close", "nothing"]
    status: str
    download: Download | None = None
    notice: str = ""
    matches: tuple[MatchView, ...] = ()


def working_view(tab: int, words: str, download: Download | None) -> SearchView:
    if not download or download.done == download.total:
        return SearchView(tab, words, "working", "Searching…")
    whole = f" of {download.total / 1e6:.1f}" if download.total else ""
    status = f"Downloading the model, once: {download.done / 1e6:.1f}{whole} MB. You can pick meanwhile."
    return SearchView(tab, words, "working", status, download)


def answered_view(tab: int, words: str, answer: Answer) -> SearchView:
    matches = tuple(map(_match_view, answer.hits))
    if not matches:
        status = "Nothing on this page fits. Try the words that the page uses, or pick the element."
        return SearchView(tab, words, "nothing", status, notice=answer.notice)
    if answer.is_close:
        status = "The best two are too close to call. Choose one, or add a word that tells them apart."
        return SearchView(tab, words, "close", status, None, answer.notice, matches)
    status = f"{'' if answer.is_sure else 'No match is sure. '}Choose a match to see its locators."
    return SearchView(tab, words, "found", status, None, answer.notice, matches)


def _match_view(hit: Hit) -> MatchView:
    parts = {"Semantic": hit.semantic, "Heuristic": hit.heuristic, "History": hit.history}
    shown = tuple((label, f"{value:.2f}") for label, value in parts.items())
    name = short_name(hit.description)
    place = placed_name(hit.description).removeprefix(name).strip()
    return MatchView(hit.ref, name, place, f"{hit.score:.2f}", shown)
