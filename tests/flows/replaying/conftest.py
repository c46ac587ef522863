import pytest

from surefoot.browsers.session import new_session
from tests.flows.replaying.player import Player


@pytest.fixture(scope="session")
def session():
    with new_session(headless=True, remote="", load_seconds=30, processes=set()) as started:
        yield started


@pytest.fixture
def player(session, site, tmp_path):
    yield Player(session, site, tmp_path / "my flow.json")
    kept, *others = session.tabs()
    for tab in others:
        session.switch_to_tab(tab)
        session.close_tab()
    session.switch_to_tab(kept)
    if session.dialog_text() is not None:
        session.answer_dialog(accept=False)
