import json
import subprocess
import sys
from pathlib import PurePath

import pytest

import surefoot
from surefoot.healing.store import StoreFile, Use, element_key, file_for, prune
from tests.healing.made_up import button
from tests.pytest_plugin.suites import learnt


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
    return [(each.locator, each.occurrence) for each in StoreFile(path, relearn=False).entries()]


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
    assert [each.code() for each in stored.for_dialect("playwright-python")] == [
        each.code() for each in chain.for_dialect("playwright-python")
    ]
    assert surefoot.resolve(page.driver, stored, timeout=0).element == page.element("a")


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"<<<<<<< HEAD", "is damaged: it has the markers of a merge conflict"),
        (b'{"version": 2, "lookups": [["nothing", [["fly"]]]]}', "unknown kind"),
        (b'{"version": 2, "lookups": [["../../other", ["a"]]]}', "is damaged"),
        (b'{"version": 3}', "Upgrade Surefoot"),
        (b"\xff", "not UTF-8"),
        (b'{"a":' + b"[" * 5000, "is damaged"),
    ],
    ids=["a conflict", "a link", "a key", "newer", "binary", "deep"],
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


def place(root, test):
    return file_for(root, PurePath("test_it.py"), test, test)


def passes(root, test, *names, relearn=False):
    """A test that uses the buttons with these names."""
    file = StoreFile(place(root, test), relearn=relearn)
    for name in names:
        if file.wants(key := file.next_key(f"#{name}")):
            file.learn(key, button(name))
    file.save()
    return file


def names(root, test):
    entries = StoreFile(place(root, test), relearn=False).entries()
    return [each.found and each.found.fingerprint.element.name for each in entries]


def elements(root):
    return sorted((root / ".surefoot/elements").iterdir())


def test_an_element_is_stored_once_under_its_key(tmp_path):
    passes(tmp_path, "test_a", "Save", "Save", "Help")
    passes(tmp_path, "test_b", "Save")
    assert {each.stem for each in elements(tmp_path)} == {
        element_key(button(each)) for each in ("Save", "Help")
    }


def test_entries_keep_the_order_of_use_and_how_each_was_used(path):
    file, use = StoreFile(path, relearn=False), Use(is_acted_on=True, file="pages/shop.ts", there_for=2)
    z, a, again = map(file.next_key, "zaz")
    file.learn(again, "nothing")
    file.learn(a, button("Save"), use)
    file.learn(z, "nothing")
    file.save()
    entries = StoreFile(path, relearn=False).entries()
    assert [(each.locator, each.occurrence, each.use) for each in entries] == [
        (*z, None),
        (*a, use),
        (*again, None),
    ]
    assert [len(line) for line in json.loads(path.read_text())["lookups"]] == [2, 4, 3]


def test_a_learnt_test_writes_nothing_even_in_another_order(tmp_path):
    def state():
        return {each: (each.stat().st_ino, each.stat().st_mtime_ns) for each in tmp_path.rglob("*")}

    passes(tmp_path, "test_a", "Save", "Help")
    before = state()
    passes(tmp_path, "test_a", "Help", "Save")
    passes(tmp_path, "test_a", "Save", "Help", relearn=True)
    assert state() == before
    passes(tmp_path, "test_a", "Save", "Undo", "Help")
    assert names(tmp_path, "test_a") == ["Save", "Undo", "Help"]


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    passes(tmp_path, "test_a", "Säve")
    for name, text in learnt(tmp_path).items():
        (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    before = learnt(tmp_path)
    assert names(tmp_path, "test_a") == ["Säve"]
    passes(tmp_path, "test_a", "Säve", relearn=True)
    assert learnt(tmp_path) == before


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda file: file.unlink(), "is missing"),
        (lambda file: file.write_text(file.read_text().replace("Save", "Delete")), "is damaged"),
        (lambda file: file.write_text(f"<<<<<<< HEAD\n{file.read_text()}"), "is damaged"),
        (lambda file: file.write_bytes(b"\xff"), "not UTF-8"),
    ],
)
def test_a_lost_element_is_reported_costs_no_other_and_is_learnt_again(tmp_path, harm, message):
    passes(tmp_path, "test_a", "Save", "Help")
    before = learnt(tmp_path)
    harm(tmp_path / f".surefoot/elements/{element_key(button('Save'))}.txt")
    assert names(tmp_path, "test_a") == [None, "Help"]
    unlearnt = remember(place(tmp_path, "test_a"), "#Save", "#Help", finding=button("Save"))
    assert (unlearnt.lost, learnt(tmp_path)) == ([], before)
    harm(tmp_path / f".surefoot/elements/{element_key(button('Save'))}.txt")
    assert message in StoreFile(place(tmp_path, "test_a"), relearn=False).lost[0]


def test_an_older_surefoot_finds_a_newer_version_in_every_file_that_it_opens(tmp_path):
    passes(tmp_path, "test_a", "Save")
    assert [json.loads(each.read_bytes())["version"] for each in tmp_path.rglob("*.json")] == [2]


def test_pruning_drops_the_tests_given_and_then_the_elements_that_none_uses(tmp_path):
    passes(tmp_path, "test_a", "Save", "Help")
    passes(tmp_path, "test_b", "Save")
    (tmp_path / ".surefoot/elements/notes.txt").write_text("Not ours")
    pruned = prune(tmp_path, [place(tmp_path, "test_a")])
    assert [each.stem for each in pruned.elements] == [element_key(button("Help"))]
    assert (names(tmp_path, "test_a"), names(tmp_path, "test_b")) == ([], ["Save"])
    assert len(elements(tmp_path)) == 2


def test_no_element_is_pruned_while_a_file_cannot_be_read(tmp_path):
    passes(tmp_path, "test_a", "Save")
    place(tmp_path, "test_a").write_text("<<<<<<< HEAD")
    assert "merge conflict" in prune(tmp_path).problems[0]
    assert len(elements(tmp_path)) == 1


def test_two_branches_that_add_change_and_prune_tests_merge(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *arguments], cwd=tmp_path, check=True)

    def commit(**tests):
        for test, used in tests.items():
            passes(tmp_path, test, *used.split())
        prune(tmp_path)
        git("add", "-A")
        git("commit", "-m", "Learn")

    git("init", "-b", "main")
    commit(test_a="Save Help", test_b="Save Print")
    git("switch", "-c", "other")
    commit(test_a="Save Undo", test_c="New Open")
    git("switch", "main")
    commit(test_b="Undo Save", test_d="New Close")
    git("merge", "other", "-m", "Merge")
    merged = [" ".join(names(tmp_path, f"test_{each}")) for each in "abcd"]
    assert merged == ["Save Undo", "Undo Save", "New Open", "New Close"]
    assert len(elements(tmp_path)) == 5


WORKER = """
import sys
from pathlib import Path
from tests.healing.test_store import passes

print(flush=True)
input()
passes(Path(sys.argv[1]), sys.argv[2], *map(str, range(40)))
"""


def test_workers_write_the_same_elements_at_once(tmp_path, pytestconfig):
    tests, pipes = ["test_a", "test_b", "test_c"], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    workers = [
        subprocess.Popen([sys.executable, "-c", WORKER, tmp_path, each], cwd=pytestconfig.rootpath, **pipes)
        for each in tests
    ]
    for each in workers:
        each.stdout.readline()
    for each in workers:
        each.stdin.write(b"\n")
        each.stdin.flush()
    for each in workers:
        each.communicate()
    assert [names(tmp_path, each) for each in tests] == [[*map(str, range(40))]] * 3
    assert len(elements(tmp_path)) == 40
