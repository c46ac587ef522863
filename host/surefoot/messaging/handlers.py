"""What the host does for each request. Importing this loads the core."""

from functools import cache
from typing import cast

from surefoot.browsers.locating import find_matches
from surefoot.browsers.page import Frame, page_settings
from surefoot.chains.listing import as_shown, rows_of
from surefoot.chains.ranking import build_chain
from surefoot.dialects import dialect_named
from surefoot.errors import InputError
from surefoot.messaging import messages
from surefoot.messaging.check_views import CheckView, found_view, refused_view
from surefoot.messaging.connection import Connection
from surefoot.messaging.searches import Searches
from surefoot.messaging.state import StateFile
from surefoot.messaging.statuses import status_of
from surefoot.messaging.tab_frames import ExtensionFrame
from surefoot.messaging.views import CardView, card_view, popup_view
from surefoot.model.facts import Capture
from surefoot.model.locator import Locator
from surefoot.resolving.engine import look
from surefoot.resolving.outcomes import Located
from surefoot.settings import load_settings

_state_of = cache(StateFile)
_searches = Searches()


def handle(request: messages.Request, connection: Connection) -> object:
    state = _state_of(connection.profile)
    match request:
        case messages.GetPageSettings():
            return page_settings(load_settings())
        case messages.StorePick():
            return _pick(state, request.capture)
        case messages.GetView():
            return popup_view(state.current.last_pick, state.current.dialect)
        case messages.ChooseDialect():
            dialect_named(request.dialect)  # Refuses an unknown one.
            state.update(dialect=request.dialect)
            return request.dialect
        case messages.Highlight():
            return _highlight(ExtensionFrame(connection, request.tab), request.locator)
        case messages.TrySelector():
            from surefoot.messaging.trials import try_pasted  # Late: picking needs no reader of code.

            top, current = ExtensionFrame(connection, request.tab), state.current
            return try_pasted(top, request.selector, current.dialect, current.last_pick, load_settings())
        case messages.CheckPick():
            top = ExtensionFrame(connection, request.tab)
            return _check(state, top, request.dialect or state.current.dialect)
        case messages.StartSearch():
            return _searches.start(ExtensionFrame(connection, request.tab), request.words, load_settings())
        case messages.GetSearch():
            return _searches.view()
        case messages.ClearSearch():
            _searches.clear()
            return None
        case messages.OpenMatch():
            top = ExtensionFrame(connection, request.tab)
            state.update(last_pick=_searches.open(top, request.ref, load_settings()))
            return None
        case _:
            from surefoot.messaging.recordings import handle_recording  # Late: picking needs no pydantic.

            return handle_recording(request, state.current.dialect)


def _pick(state: StateFile, capture: Capture) -> CardView:
    chain = build_chain(capture, load_settings())
    state.update(last_pick=chain)
    return card_view(chain, state.current.dialect)


def _highlight(top: Frame, locator: Locator) -> int:
    frame, refs = find_matches(top, locator)
    frame.call("highlight", refs)
    return len(refs)


def _check(state: StateFile, top: Frame, dialect: str) -> CheckView:
    chain = state.current.last_pick
    if chain is None:
        raise InputError("There is nothing to check yet. Pick an element first.")
    settings = load_settings()
    outcome = look(top, as_shown(chain, dialect), settings)
    statuses = tuple(status_of(each, top, outcome) for each in rows_of(chain, dialect))
    if isinstance(outcome, Located):
        outcome.frame.call("highlight", [outcome.ref])
        return found_view(outcome, statuses)
    top.call("highlight", [])  # An earlier outline would contradict the refusal.
    captures = (
        cast(ExtensionFrame, each.frame).capture(each.ref, page_settings(settings))
        for each in outcome.suggestions
    )
    return refused_view(outcome, statuses, [build_chain(each, settings) for each in captures], dialect)
