from contextlib import suppress

import pytest
from selenium.common import NoAlertPresentException

from surefoot.flows.replaying.batch import fresh_browser
from surefoot.flows.replaying.plan import Options
from tests.flows.replaying.player import Player


@pytest.fixture(scope="session")
def replay_driver():
    with fresh_browser(Options(), set()) as driver:
        yield driver


@pytest.fixture
def player(replay_driver, site, tmp_path):
    yield Player(replay_driver, site, tmp_path / "my flow.json")
    kept, *others = replay_driver.window_handles
    for handle in others:
        replay_driver.switch_to.window(handle)
        replay_driver.close()
    replay_driver.switch_to.window(kept)
    with suppress(NoAlertPresentException):
        replay_driver.switch_to.alert.dismiss()
