from contextlib import ExitStack

import pytest

from tests.extension.recorder import Recorder
from tests.extension.user import user_at_browser


class SharedBrowser(ExitStack):
    """Starting one costs as much as several tests, so it lasts until a test fails and may have hung it."""

    def __init__(self, folders):
        super().__init__()
        self.folders, self.user, self.failures = folders, None, 0

    def end(self):
        self.user = None
        self.close()

    def user_after(self, failures):
        if self.user is None or failures > self.failures:
            self.end()
            self.failures = failures
            self.user = self.enter_context(user_at_browser(self.folders.mktemp("user")))
        return self.user


@pytest.fixture(scope="session")
def shared_browser(tmp_path_factory):
    with SharedBrowser(tmp_path_factory) as browser:
        yield browser


@pytest.fixture(scope="module", autouse=True)
def idle_afterwards(shared_browser, request):
    """A busy page would otherwise run on beside all the later tests."""
    yield
    if request.session.testsfailed > shared_browser.failures:
        shared_browser.end()
    elif shared_browser.user:
        shared_browser.user.visit("about:blank")


@pytest.fixture
def user(shared_browser, request):
    return shared_browser.user_after(request.session.testsfailed)


@pytest.fixture
def recorder(user):
    yield Recorder(user)
    user.run_in_extension("return chrome.runtime.sendMessage({ type: 'stop_recording' })")
