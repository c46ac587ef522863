import pytest

from tests.extension.recorder import Recorder
from tests.extension.user import user_at_browser


@pytest.fixture(scope="module")  # A driver that hangs on the popup then costs one module, not the run.
def user(tmp_path_factory):
    with user_at_browser(tmp_path_factory.mktemp("user")) as started:
        yield started


@pytest.fixture
def recorder(user):
    yield Recorder(user)
    user.run_in_extension("return chrome.runtime.sendMessage({ type: 'stop_recording' })")
