import json
from pathlib import Path

import pytest

from surefoot.model.settings import ProjectPatterns, Settings
from surefoot.scoring.classes import is_bem_name, is_semantic_name, is_state_class, is_utility_class
from surefoot.scoring.patterns import generated_pattern
from surefoot.scoring.text import is_volatile_text
from tests.scoring.names import GENERATED, WRITTEN

SAMPLES = json.loads(Path(__file__).with_name("identifiers.json").read_text(encoding="utf-8"))
SETTINGS = Settings()


def test_generated_names_are_detected():
    assert [name for name in SAMPLES["generated"] + GENERATED if not generated_pattern(name, SETTINGS)] == []


def test_written_names_are_left_alone():
    assert [name for name in SAMPLES["written"] + WRITTEN if generated_pattern(name, SETTINGS)] == []


@pytest.mark.parametrize(
    ("value", "name", "penalty"),
    [
        ("ember123", "Ember id", 0.3),
        (":r1:", "React id", 0.3),
        ("_ngcontent-abc-c12", "Angular name", 0.3),
        ("data-v-7ba5bd90", "Vue name", 0.3),
        ("550e8400-e29b-41d4-a716-446655440000", "UUID", 0.35),
        ("row-1699999999123", "timestamp", 0.35),
        ("box-a3f9c2e", "hash", 0.25),
        ("css-vubbuv", "hash", 0.25),
        ("header___2Jx9a", "CSS module class", 0.25),
        ("field_x7k2q", "random string", 0.2),
        ("edit-0", "index", 0.15),
    ],
)
def test_a_pattern_has_a_plain_name_and_a_penalty(value, name, penalty):
    pattern = generated_pattern(value, SETTINGS)
    assert (pattern.name, pattern.penalty) == (name, penalty)


def test_project_patterns_overrule_the_detector_and_stable_ones_win():
    settings = Settings(patterns=ProjectPatterns(generated=("^tmp-",), stable=(r"^sku-\d+$", "-kept$")))
    assert generated_pattern("tmp-name", settings).name == "project pattern"
    assert generated_pattern("tmp-kept", settings) is None
    assert generated_pattern("sku-12345", settings) is None
    assert generated_pattern("sku-12345", SETTINGS)


@pytest.mark.parametrize(
    ("judge", "yes", "no"),
    [
        (
            is_state_class,
            "active is-open has-error Mui-focused ng-dirty nav__item--active isSelected show hidden",
            "button interactive open-file fa-folder-open overflow-hidden table-hover error-message sign-in",
        ),
        (
            is_utility_class,
            "mt-4 -mx-2 px-md-3 col-6 d-flex hover:bg-red-500 w-[12px] text-sm justify-between rounded-lg",
            "card btn-primary text-editor top-bar order-summary col-name border-control form:name",
        ),
        (is_bem_name, "card__title block__element--modifier btn--large", "card-title __next --x user_name"),
        (is_semantic_name, "submit-button navigation-menu searchResults", "foo wrapper formula"),
    ],
)
def test_kinds_of_written_name_are_told_apart(judge, yes, no):
    assert [name for name in yes.split() if not judge(name)] == []
    assert [name for name in no.split() if judge(name)] == []


@pytest.mark.parametrize(
    "text",
    [
        "Cart (3)",
        "Messages 5",
        "Inbox 99+",
        "12 results",
        "You have 4 new messages",
        "Page 2 of 9",
        "Total: 1200",
        "$19.99",
        "Pay 12,50 €",
        "1200円",
        "45% done",
        "2024-03-09",
        "9/3/24",
        "March 9",
        "9 Mar 2024",
        "2024年3月9日",
        "14:05",
        "at 3 pm",
        "3 minutes ago",
        "an hour ago",
        "just now",
        "vor 3 Minuten",
        "Корзина (3)",
    ],
)
def test_counters_prices_dates_and_times_are_volatile(text):
    assert is_volatile_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "Save",
        "",
        "INV-2041",
        "Address line 2",
        "Step 3",
        "Option 1",
        "Invoice 2041",
        "Enable 2FA",
        "Price ($)",
        "May I help?",
        "Market 4U",
        "Long ago",
        "Отправить",
        "H1 heading",
    ],
)
def test_names_and_numbered_labels_are_not_volatile(text):
    assert not is_volatile_text(text)
