"""Joins a browser's tab to the end of a saved flow."""

from urllib.parse import urlsplit

from msgspec.structs import replace

from surefoot.flows import steps
from surefoot.flows.flow import absolute_url
from surefoot.flows.recording.draft import RecordingDraft, Tab
from surefoot.flows.recording.edits import Resumed
from surefoot.flows.recording.events import Arrived
from surefoot.flows.recording.folding import fold
from surefoot.flows.steps import Value


def resume(draft: RecordingDraft, event: Resumed) -> None:
    """The tab takes the number of the open one that the flow used last. New tabs count on from the flow's."""
    used = [each.step.tab for each in draft.entries]
    closed = {each.step.tab for each in draft.entries if isinstance(each.step, steps.CloseTab)}
    last = next((number for number in reversed(used) if number not in closed), 0)
    # Chrome's ids are positive.
    draft.tabs = {
        event.tab if number == last else -1 - number: Tab(number, is_open=number not in closed)
        for number in range(max(used, default=0) + 1)
    }


def arrive_first(draft: RecordingDraft, resumed: Resumed, event: Arrived) -> None:
    """A page that was open already, on the site where the flow ends, is taken for where its steps led."""
    tab = draft.tab(event.tab)
    site = _site(event.url[0])
    if draft.entries and event.started < resumed.at and site and site == _last_site(draft, tab.number):
        draft.seen.add(event.id)
        tab.first_place = event.place
    else:
        fold(draft, replace(event, how="unseen", moved=0))


def _last_site(draft: RecordingDraft, tab: int) -> str:
    """That of the tab's last known address. A tab that a page opened has none, and gets the flow's."""
    known = (each.step for each in reversed(draft.entries) if each.step.tab == tab)
    urls = (step.url for step in known if isinstance(step, steps.Navigate | steps.ExpectUrl))
    url: Value = next(urls, "/")
    start = next(iter(url), "") if isinstance(url, tuple) else url
    return _site(start, draft.base_url)


def _site(url: object, base_url: str = "") -> str:
    try:
        scheme, site, *_ = urlsplit(absolute_url(base_url, url) if isinstance(url, str) else "")
    except ValueError:
        return ""
    return f"{scheme}://{site}" if site else ""
