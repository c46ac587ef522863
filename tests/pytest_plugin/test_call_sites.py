"""What the plugin reads from the source around a look-up, here the call `find()`."""

import runpy
import textwrap
from unittest.mock import MagicMock

import pytest

from surefoot.pytest_plugin.call_sites import is_acted_on, is_caught
from surefoot.pytest_plugin.call_stack import project_frames

HELPERS = """
import contextlib, pytest
from contextlib import suppress as ignoring

@contextlib.contextmanager
def optional():
    try:
        yield
    except LookupError:
        pass

@contextlib.contextmanager
def step():
    yield

class Quiet:
    def __enter__(self): pass
    def __exit__(self, *error): return True

class Page:
    @property
    def button(self):
        return find()

def fetch():
    return find()

def explained():
    try:
        find()
    except KeyError as error:
        raise RuntimeError from error

def run():
"""


def answer(tmp_path, body, question):
    answers = []

    def find():
        answers.append(question(project_frames(tmp_path)))
        return MagicMock()

    script = tmp_path / "script.py"
    script.write_text(f"{HELPERS}{textwrap.indent(body, '    ')}\nrun()\n")
    runpy.run_path(str(script), {"find": find, "Select": MagicMock(), "chain": MagicMock()})
    return answers[0]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("find()", False),
        ("try: find()\nexcept KeyError: pass", True),
        ("try: fetch()\nexcept (ValueError, Exception): pass", True),
        ("try: fetch()\nexcept: pass", True),
        ("try: find()\nexcept tuple([KeyError]): pass", True),
        ("try: find()\nexcept ValueError: pass", False),
        ("try: find()\nfinally: pass", False),
        ("try: pass\nexcept KeyError: pass\nelse: find()", False),
        ("try: find()\nexcept KeyError: pytest.fail('gone')", False),
        ("try: find()\nexcept KeyError: pytest.skip('gone')", True),
        ("explained()", False),
        ("try: explained()\nexcept RuntimeError: pass", True),
        ("with contextlib.suppress(KeyError): fetch()", True),
        ("with ignoring(KeyError): find()", True),
        ("with ignoring(ValueError): find()", False),
        ("with pytest.raises(KeyError):\n  find()\n  raise KeyError", True),
        ("expected = pytest.raises(KeyError)\nwith expected:\n  find()\n  raise KeyError", True),
        ("with optional(): find()", True),
        ("with Quiet(): find()", True),
        ("with step(): find()", False),
    ],
)
def test_tells_whether_the_test_catches_the_failure(tmp_path, body, expected):
    assert answer(tmp_path, body, lambda frames: is_caught(frames, [KeyError])) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("find().click()", True),
        ("(\n  fetch()\n  .send_keys('x')\n)", True),
        ("Page().button.click()", True),
        ("field = find()\nfield.clear()\nfield.send_keys('x')", True),
        ("Select(find()).select_by_value('x')", True),
        ("menu = find()\nmenu = Select(menu)\nmenu.select_by_value('x')", False),
        ("chain.move_to_element(find()).perform()", True),
        ("find()", False),
        ("unused = find()", False),
        ("assert fetch().text", False),
        ("field = find()\nfield.click()\nassert field.is_selected()", False),
        ("find().find_element().click()", False),
    ],
)
def test_tells_an_action_from_a_check(tmp_path, body, expected):
    assert answer(tmp_path, body, is_acted_on) == expected
