import re
from pathlib import Path

import pytest

from surefoot.errors import InputError
from surefoot.model.settings import Penalties, Settings
from surefoot.settings import load_settings

MANUAL = Path(__file__).parents[1] / "docs" / "settings.md"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SUREFOOT_SETTINGS", raising=False)


def write(text, path="surefoot.toml", encoding="utf-8"):
    Path(path).write_text(text, encoding=encoding)
    return Path(path)


def examples():
    return re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def test_no_file_or_an_empty_one_gives_the_defaults():
    assert load_settings() == load_settings(write("")) == Settings()


def test_the_example_in_the_manual_loads():
    settings = load_settings(write(examples()[0]))
    assert settings.test_id_attributes == ("data-testid", "data-automation-id")
    assert settings.patterns.stable == (r"^sku-\d+$",)


def test_the_defaults_in_the_manual_are_the_real_ones():
    assert load_settings(write(examples()[1])) == Settings()


def test_one_weight_changes_and_the_rest_stay():
    settings = load_settings(write("[penalties]\npositional = 1", encoding="utf-8-sig"))
    assert settings == Settings(penalties=Penalties(positional=1))


def test_the_nearest_file_wins(home, monkeypatch):
    home.mkdir()
    write('test_id_attributes = ["home"]', home / "surefoot.toml")
    assert load_settings().test_id_attributes == ("home",)
    write('test_id_attributes = ["here"]')
    assert load_settings().test_id_attributes == ("here",)
    monkeypatch.setenv("SUREFOOT_SETTINGS", str(write('test_id_attributes = ["chosen"]', "a.toml")))
    assert load_settings().test_id_attributes == ("chosen",)
    assert load_settings(write('test_id_attributes = ["given"]', "b.toml")).test_id_attributes == ("given",)


def test_a_file_is_read_again_only_when_it_changes():
    write("bonuses.test_id = 0.2")
    assert load_settings() is load_settings()
    write("bonuses.test_id = 0.25")
    assert load_settings().bonuses.test_id == 0.25


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("penalty.generated = 0.1", "penalty is not a setting. Did you mean penalties?"),
        ("bonuses.zzz = 0.1", "bonuses.zzz is not a setting. Use one of: test_id, stable_id"),
        ("penalties.generated = 3", "penalties.generated should be less than or equal to 1"),
        ("penalties.generated = nan", "penalties.generated should be a finite number"),
        ('penalties.generated = "0.1"', "penalties.generated should be a number, without quotes"),
        ("penalties.generated = true", "penalties.generated should be a number"),
        ("penalties = 1", "penalties should be a table"),
        ('test_id_attributes = "data-x"', "test_id_attributes should be a list"),
        ('test_id_attributes = ["a]b"]', "test_id_attributes: 'a]b' is not an attribute name"),
        ("patterns.stable = ['(']", "patterns.stable: '(' is not a regular expression"),
        ("patterns.generated = ['x*']", "patterns.generated: 'x*' matches every name"),
        ("factor_weights.type = 20", "factor_weights add up to 105"),
        ("[penalties", "is not valid TOML"),
    ],
)
def test_a_fault_names_the_file_the_key_and_the_fix(text, message):
    with pytest.raises(InputError, match=rf"surefoot\.toml.*{re.escape(message)}"):
        load_settings(write(text))


def test_a_file_in_another_encoding_is_refused():
    with pytest.raises(InputError, match="Save it as UTF-8"):
        load_settings(write("# é", encoding="utf-16"))


@pytest.mark.parametrize("path", ["missing.toml", "."])
def test_a_chosen_file_must_be_readable(path, monkeypatch):
    monkeypatch.setenv("SUREFOOT_SETTINGS", path)
    with pytest.raises(InputError, match="Cannot read the settings file"):
        load_settings()
