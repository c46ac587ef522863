from surefoot.healing.patch import make_patch
from surefoot.healing.results import Heal, LiveLookup, Outcome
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
