import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from surefoot import history
from surefoot.model.locator import Css, Locator

SAVE, OTHER = Locator(Css("#save")), Locator(Css("#other"))
USE = history.Use("http://ann:pw@shop.test/cart?token=abc", SAVE, True)


def test_counts_by_site_and_keeps_no_more_of_the_address():
    history.record([USE, USE, USE._replace(succeeded=False)])
    assert history.tallies("https://shop.test/", [SAVE, OTHER]) == [(2, 1), (0, 0)]
    assert history.tallies("https://other.test/", [SAVE]) == [(0, 0)]
    with closing(sqlite3.connect(history.history_file())) as database:
        assert database.execute("SELECT site FROM locators").fetchall() == [("shop.test",)]
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_processes_that_start_together_lose_no_count():
    code = (
        "from surefoot import history; from surefoot.model.locator import Css, Locator\n"
        "for _ in range(20): history.record([history.Use('http://shop.test', Locator(Css('#save')), True)])"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(4)]
    assert [each.wait() for each in writers] == [0] * 4
    assert history.tallies(USE.url, [SAVE]) == [(80, 0)]


@pytest.mark.parametrize(
    ("statement", "cause"), [("BEGIN IMMEDIATE", "locked"), ("PRAGMA user_version = 2", "newer")]
)
def test_a_locked_or_newer_database_is_named_as_such(monkeypatch, statement, cause):
    monkeypatch.setattr(history, "BUSY_SECONDS", 0.01)
    history.record([USE])
    with closing(sqlite3.connect(history.history_file())) as other:
        other.execute(statement)
        with pytest.raises(history.HistoryUnavailable, match=cause):
            history.record([USE])
