import pytest
from msgspec.structs import replace

from surefoot.errors import InputError
from surefoot.healing.patch import make_patch
from surefoot.healing.results import Heal, LiveLookup, Outcome
from surefoot.healing.selection import selection_of
from surefoot.model import locator
from surefoot.model.locator import Locator, Markup

PAGE = 'from selenium.webdriver.common.by import By\n\nSAVE = (By.ID, "save")\n'


def asked(file, by="id", selector="save"):
    return LiveLookup("selenium", by, selector, stack=((file, 1),))


def heal(where, *ids):
    news = tuple(Locator(Markup(id=each)) for each in ids)
    return Heal(where, news, "button", 0.9, "why")


def patch(root, files, *heals, **outcome):
    for name, text in files.items():
        (root / name).write_bytes(text.encode())
    return make_patch(root, [Outcome("t", heals=list(heals), modules=list(files), **outcome)])


def reason(result):
    assert not result.diff
    (why,) = set(result.left.values())
    return why


def test_a_computed_locator_is_listed(tmp_path):
    files = {"a.py": 'driver.find_element(By.ID, f"{name()}")\n', "test_other.py": PAGE}
    assert "computed at run time" in reason(patch(tmp_path, files, heal(asked("a.py"), "x")))


def test_one_spelling_healed_to_different_elements_is_listed(tmp_path):
    heals = heal(asked("a.py"), "x"), heal(asked("a.py"), "y")
    assert "different elements" in reason(patch(tmp_path, {"a.py": PAGE}, *heals))


def test_a_locator_that_suits_every_heal_of_a_spelling_is_chosen(tmp_path):
    result = patch(tmp_path, {"a.py": PAGE}, heal(asked("a.py"), "x", "both"), heal(asked("a.py"), "both"))
    assert '+SAVE = (By.ID, "both")' in result.diff


def test_a_spelling_that_still_works_is_listed(tmp_path):
    result = patch(tmp_path, {"a.py": PAGE}, heal(asked("a.py"), "x"), working={asked("a.py")})
    assert "still works at a.py:1" in reason(result)


def test_the_same_locator_in_another_file_neither_changes_nor_stands_in_the_way(tmp_path):
    result = patch(tmp_path, {"a.py": PAGE, "b.py": PAGE}, heal(asked("a.py"), "x"), working={asked("b.py")})
    assert "a.py" in result.diff
    assert "b.py" not in result.diff


def test_a_locator_that_could_come_from_either_of_two_modules_is_listed(tmp_path):
    files = {"test_it.py": "", "a.py": PAGE, "b.py": PAGE}
    assert "several files: a.py, b.py" in reason(patch(tmp_path, files, heal(asked("test_it.py"), "x")))


def test_a_heal_in_a_test_that_failed_is_listed(tmp_path):
    assert "did not pass" in reason(patch(tmp_path, {"a.py": PAGE}, heal(asked("a.py"), "x"), passed=False))


def test_a_bare_selector_constant_keeps_its_quotes_and_line_ends(tmp_path):
    files = {"test_it.py": "import names\n", "names.py": "\ufeffÉ = '#save'  # Kept.\r\nB = 1\r\n"}
    result = patch(tmp_path, files, heal(asked("test_it.py", "css selector", "#save"), "x"))
    assert "+\ufeffÉ = '#x'  # Kept.\r\n" in result.diff


TWO = PAGE + 'QUIT = (By.ID, "quit")\n'
QUIT = LiveLookup("selenium", "id", "quit", stack=(("a.py", 4),))


def suggestion(where, *ids):
    return replace(heal(where, *ids), is_suggestion=True)


def ids(result):
    return [each.id for each in result.changes]


def test_a_heal_can_be_taken_alone_and_the_other_keeps_its_id_and_diff(tmp_path):
    (tmp_path / "a.py").write_text(TWO)
    outcomes = [Outcome(f"t{n}", heals=[heal(asked("a.py"), "x"), heal(QUIT, "y")]) for n in range(20)]
    save, leave = make_patch(tmp_path, outcomes).changes
    assert (save.old.line, leave.old.line, len(save.tests)) == (3, 4, 20)
    assert "+SAVE" not in leave.diff

    alone = make_patch(tmp_path, outcomes, selection_of([f"{leave.id},"], None))
    assert alone.texts == {"a.py": TWO.replace('"quit"', '"y"')}
    assert [(each.is_in_patch, each.diff) for each in alone.changes] == [
        (False, save.diff),
        (True, leave.diff),
    ]
    (tmp_path / "a.py").write_text("# Moved down.\n" + alone.texts["a.py"])
    assert ids(make_patch(tmp_path, [Outcome("t", heals=[heal(asked("a.py"), "x")])])) == [save.id]


def test_a_wrong_id_is_an_error_that_says_what_is_wrong(tmp_path):
    (tmp_path / "a.py").write_text(TWO)
    outcomes = [
        Outcome("t", heals=[heal(asked("a.py"), "x")], suggestions=[suggestion(QUIT, n) for n in "yz"])
    ]
    healed, one, other = ids(make_patch(tmp_path, outcomes))
    for only, accept, message in (
        (["beef"], [], f"the id beef.*{healed}"),
        ([""], [], "empty"),
        ([one], [], "is a suggestion"),
        ([], [healed], "is a heal"),
        ([], [one, other], "Accept one"),
    ):
        with pytest.raises(InputError, match=message):
            make_patch(tmp_path, outcomes, selection_of(only, accept))


def accepting(root, *outcomes):
    (first, *_) = (each.id for each in make_patch(root, outcomes).changes if each.is_suggestion)
    return make_patch(root, outcomes, selection_of(None, [first]))


def test_a_suggestion_is_written_only_when_accepted_and_no_other_use_stands_in_the_way(tmp_path):
    (tmp_path / "a.py").write_text(PAGE)
    save = asked("a.py")
    failed = Outcome("t", passed=False, suggestions=[suggestion(save, "x")], doubted={save})
    assert not make_patch(tmp_path, [failed]).diff
    assert '+SAVE = (By.ID, "x")' in accepting(tmp_path, failed).diff
    assert '+SAVE = (By.ID, "x")' in accepting(tmp_path, failed, Outcome("u", heals=[heal(save, "x")])).diff
    for other, why in (
        (Outcome("u", working={save}), "still works"),
        (Outcome("u", doubted={save}), "was not healed"),
        (Outcome("u", heals=[heal(save, "y")]), "different elements"),
    ):
        result = accepting(tmp_path, failed, other)
        assert not result.diff
        assert why in result.changes[0].obstacle


def test_an_accepted_suggestion_keeps_what_a_check_claims(tmp_path):
    (tmp_path / "a.py").write_text('expect(page.get_by_text("Paid")).to_be_visible()\n')
    paid = LiveLookup("playwright", "", 'internal:text="Paid"i', stack=(("a.py", 1),))
    result = accepting(tmp_path, Outcome("t", passed=False, suggestions=[suggestion(paid, "status")]))
    assert not result.diff
    assert "serves a check" in result.changes[0].obstacle


@pytest.mark.parametrize(
    ("file", "line", "old", "new"),
    [
        ("a.ts", "const x: number = 1; await page.{}.click();", "locator('#{}')", "getByTestId('{}')"),
        ("A.java", "class A {{ void a() {{ page.{}.click(); }} }}", 'locator("#{}")', 'getByTestId("{}")'),
        ("A.cs", "await Page.{}.ClickAsync();", 'Locator("#{}")', 'GetByTestId("{}")'),
    ],
)
def test_heals_without_proof_are_written_and_shown_in_the_language_of_the_file(
    tmp_path, file, line, old, new
):
    def text(form):
        return "\ufeff" + "".join(f"{line.format(form.format(name))}\r\n" for name in "ab")

    (tmp_path / file).write_bytes(text(old).encode())
    heals = [
        Heal(
            LiveLookup("playwright", "", f"#{name}", stack=((file, number),)),
            (Locator(locator.TestId(name)),),
            "",
            1,
            "",
        )
        for number, name in enumerate("ab", 1)
    ]
    result = make_patch(tmp_path, [Outcome("t", passed=False, heals=heals)], needs_proof=False)
    assert result.texts == {file: text(new)}
    assert [(each.old.line, each.old.code, each.new) for each in result.changes] == [
        (number, old.format(name), new.format(name)) for number, name in enumerate("ab", 1)
    ]
