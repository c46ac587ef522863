import json
from pathlib import PurePath

import pytest

import surefoot
from surefoot.healing.store import StoreFile, file_for


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.json"


def remember(path, *locators, finding="nothing", relearn=False):
    file = StoreFile(path, relearn=relearn)
    for key in map(file.next_key, locators):
        if file.wants(key):
            file.learn(key, finding)
    file.save()
    return file


def keys(path):
    return [(each["locator"], each["occurrence"]) for each in json.loads(path.read_text())["lookups"]]


def test_a_locator_that_a_passing_test_no_longer_uses_is_dropped(path):
    remember(path, "a", "a", "b")
    remember(path, "a")
    assert keys(path) == [("a", 1), ("a", 2)]
    remember(path)
    assert not path.exists()


def test_what_is_learnt_is_captured_again_only_on_request(path, page):
    page.show("<button>Save</button>")
    chain = surefoot.capture(page.driver, page.element("button"))
    remember(path, "a")
    remember(path, "a", finding=chain)
    assert StoreFile(path, relearn=False).chain(("a", 1)) is None
    remember(path, "a", finding=chain, relearn=True)
    assert StoreFile(path, relearn=False).chain(("a", 1)).fingerprint == chain.fingerprint


@pytest.mark.parametrize(
    "locator",
    ["a[href='http://127.0.0.1{}/x']", 'xpath=//a[contains(@href, "//localhost{}/x")]', r'internal:has="[src^=\"http://[::1]{}\"]"'],
)  # fmt: skip
def test_the_port_of_an_address_is_not_part_of_a_key(path, locator):
    remember(path, locator.format(":4321"))
    assert keys(path) == [(locator.format(""), 1)]


def test_a_port_in_the_pages_words_is_kept(path, page):
    words = "http://db.example:5432"
    page.show(f'<h1>At {words}</h1><a href="{words}/x" title="{words}">{words}</a>')
    chain = surefoot.capture(page.driver, page.element("a"))
    remember(path, f"link text={words}", finding=chain)
    stored = StoreFile(path, relearn=False).chain((f"link text={words}", 1))
    assert stored.fingerprint.element.attributes == {"href": "http://db.example/x", "title": words}
    assert [each.locator for each in stored.locators] == [each.locator for each in chain.locators]
    assert surefoot.resolve(page.driver, stored, timeout=0).element == page.element("a")


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"<<<<<<< HEAD", "is damaged"),
        (b'{"version": 2}', "Upgrade Surefoot"),
        (b"\xff", "not UTF-8"),
        (b'{"a":' + b"[" * 5000, "is damaged"),
    ],
    ids=["a conflict", "newer", "binary", "deep"],
)
def test_an_unusable_file_is_reported_and_left_alone(path, content, problem):
    path.write_bytes(content)
    assert problem in remember(path, "a").problem
    assert path.read_bytes() == content


def test_parameters_tell_files_apart_without_showing_in_their_names(tmp_path):
    one, other = (
        file_for(tmp_path, PurePath("t/test_a.py"), "test_x", f"test_x[{p}]") for p in ("../pw", "b")
    )
    assert one != other
    assert one.parent == tmp_path / ".surefoot/t/test_a"
    assert "pw" not in one.name


def test_a_folder_that_cannot_be_made_is_named(path):
    path.write_text("A file")
    with pytest.raises(surefoot.InputError, match="is a file, not a folder"):
        remember(path / "test.json", "a")
