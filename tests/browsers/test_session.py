"""The errors that replay tells apart, from a real browser."""

import pytest

from surefoot.browsers.errors import BrowserGone, CallInterrupted, CommandFailed, ElementGone
from surefoot.browsers.locating import matches_in
from surefoot.browsers.session import new_session
from surefoot.model.locator import Css, Locator


def test_each_kind_of_fault_has_an_error_of_its_own(site):
    with new_session(headless=True, remote="", load_seconds=30, processes=set()) as session:
        session.go_to(site.put("<select onchange='alert(value); outerHTML = ``'><option>S<option>M</select>"))
        (ref,) = matches_in(session.top(), Locator(Css("select")))
        with pytest.raises(CallInterrupted):
            session.frame.call("chooseOptions", ref, [1])
        assert session.dialog_text() == "M"
        session.answer_dialog(accept=True)
        with pytest.raises(ElementGone):
            session.frame.call("text", ref)
        with pytest.raises(CommandFailed, match="no such alert"):
            session.answer_dialog(accept=True)
    with pytest.raises(BrowserGone):
        session.url()
