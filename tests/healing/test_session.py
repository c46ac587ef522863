import pytest

from surefoot.errors import BrowserError
from surefoot.healing.results import LiveLookup
from surefoot.healing.session import Occurrence, Session
from surefoot.model.settings import Settings


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (BrowserError("""It can't parse "[key='hunter2']" here."""), "It can't parse …"),
        (KeyError("hunter2"), "KeyError: …"),
    ],
)
def test_a_warning_leaves_out_the_locator_and_what_the_error_quotes(tmp_path, error, cause):
    def fail():
        raise error

    session = Session(Settings(), relearn=False, takes_suggestions=False)
    session.start_test("test_it", tmp_path / "test_it.json")
    Occurrence(session, LiveLookup("playwright", "", "[key='hunter2']"), context=None).learn(fail)
    assert session.outcome.problems == [f"WARNING: test_it has a look-up that was not learnt. {cause}"]
