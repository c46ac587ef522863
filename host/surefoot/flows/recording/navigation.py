"""Tells the navigations that the user made, which are steps, from those that a step caused."""

from surefoot.flows import steps
from surefoot.flows.recording.draft import Entry, RecordingDraft, Tab
from surefoot.flows.recording.events import Arrived, Closed

# What follows a cause within this time is taken for its effect.
CAUSE_MILLISECONDS = 2000


def arrive(draft: RecordingDraft, event: Arrived) -> None:
    is_new = event.tab not in draft.tabs
    tab = draft.tab(event.tab)
    left_at, tab.left_at = tab.left_at, None
    if is_new:
        tab.first_place = event.place
        if tab.number and event.opened_by_page and event.how != "unseen":
            return
        if tab.number:
            draft.entries.append(Entry(steps.OpenTab(tab=tab.number), _opening(event)))
    elif _page_caused(event, left_at):
        tab.steps_back = max(tab.steps_back - event.moved, 0) if event.how != "push" else 0
        return
    step = None if is_new else _history_step(tab, event)
    if step is None:
        step = steps.Navigate(url=draft.url(event.url), tab=tab.number)
        tab.steps_back = 0
        if event.how in ("traverse", "unseen"):
            tab.first_place = event.place  # From here on, replay's history differs from the user's.
    draft.entries.append(Entry(step, event))


def close(draft: RecordingDraft, event: Closed) -> None:
    tab = draft.tabs.get(event.tab)
    if tab is None:
        return
    tab.is_open = False
    last = draft.entries[-1] if draft.entries else None
    closed_itself = (
        last is not None
        and last.step.tab == tab.number
        and isinstance(last.step, steps.Click | steps.Press)
        and event.at - last.event.at < CAUSE_MILLISECONDS
    )
    if not closed_itself and any(each.is_open for each in draft.tabs.values()):
        draft.entries.append(Entry(steps.CloseTab(tab=tab.number), event))


def _opening(event: Arrived) -> Arrived:
    """The arrival makes two steps, and each needs an id."""
    return Arrived(event.url, event.how, id=f"{event.id} tab", at=event.at, tab=event.tab)


def _page_caused(event: Arrived, left_at: float | None) -> bool:
    if event.how == "unseen":
        return False
    # A reload or a move through the history keeps the referrer of the first visit.
    if event.referred and event.how in ("push", "replace"):
        return True
    return left_at is not None and event.started - left_at < CAUSE_MILLISECONDS


def _history_step(tab: Tab, event: Arrived) -> steps.Step | None:
    if event.how == "reload":
        return steps.GoThroughHistory(move="reload", tab=tab.number)
    goes_back = event.moved == -1 and event.place >= tab.first_place
    if goes_back or (event.moved == 1 and tab.steps_back):
        tab.steps_back -= event.moved
        return steps.GoThroughHistory(move="back" if goes_back else "forward", tab=tab.number)
    return None
