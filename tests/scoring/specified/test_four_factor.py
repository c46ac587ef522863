from functools import cmp_to_key

import pytest

from surefoot.model.settings import FactorWeights, Settings
from surefoot.scoring.selectors import analyse_selector
from surefoot.scoring.specified.four_factor import (
    Rated,
    compare_type_first,
    detect_patterns,
    four_factor_score,
    stability,
    warnings_for,
)

SETTINGS = Settings()
TYPES_BEST_FIRST = ["id", "aria", "name", "css", "class", "xpath", "tag"]


def typed(selector):
    analysis = analyse_selector(selector, SETTINGS)
    return analysis.locator_type, analysis


def points(score):
    return [factor.points for factor in score.factors]


@pytest.mark.parametrize(
    ("selector", "expected"),
    {
        "#submit-button": 95,
        "#form-field-email": 85,
        "#thing": 70,
        "#auto-12345": 30,
        '[id="550e8400-e29b-41d4-a716-446655440000"]': 25,
        ".navigation-menu": 85,
        ".block__element--modifier": 80,
        ".mt-4": 65,
        ".thing": 60,
        ".css-1a2b3c4d": 25,
        '//*[@id="save"]': 95,
        '//input[@name="q"]': 75,
        '//a[@title="Home"]': 75,
        '//div[contains(@class, "card")]': 65,
        '//a[text()="Home"]': 55,
        '//div[@class="card"][2]': 35,
        "//div[2]": 35,
        "/html/body/div[2]": 15,
        '//*[@id="ember12"]': 30,
        '[aria-label="Home"]': 90,
        '[aria-label="Cart (3)"]': 35,
        '[name="q"]': 80,
        '[data-testid="pay"]': 95,
        'a[href="/"]': 75,
        "#cart .price": 75,
        "#cart a": 60,
        'a:has-text("Home")': 55,
        ".tab.active": 40,
        "li:nth-child(2)": 35,
        "button": 20,
        "###": 0,
    }.items(),
)
def test_stability_follows_the_tables(selector, expected):
    assert stability(*typed(selector)) == expected


@pytest.mark.parametrize(("text", "expected"), [("Save", 90), ("Next", 76.5), ("", 60), ("Cart (3)", 35)])
def test_a_role_is_as_stable_as_its_text(text, expected):
    assert stability("aria", None, text=text) == pytest.approx(expected)


def test_the_four_factors_add_up():
    score = four_factor_score(*typed("#submit-button"), 1, SETTINGS)
    assert (points(score), score.value) == ([40, 33.25, 15, 8], 96.25)
    assert points(four_factor_score("aria", None, 1, SETTINGS, text="Save")) == [40, 31.5, 13.5, 10]


@pytest.mark.parametrize(("matches", "expected"), [(1, 40), (2, 0), (0, 0), (None, 28)])
def test_uniqueness_is_all_or_nothing_once_measured(matches, expected):
    assert points(four_factor_score(*typed(".card"), matches, SETTINGS))[0] == expected


def test_types_rank_in_the_specified_order():
    earned = [points(four_factor_score(each, None, 1, SETTINGS))[2] for each in TYPES_BEST_FIRST]
    assert earned == sorted(set(earned), reverse=True)


def test_a_surer_sign_of_generation_costs_more():
    assert [
        points(four_factor_score(*typed(each), 1, SETTINGS))[3] for each in ("#a", "#a-1", "#ember1")
    ] == [
        5,
        2,
        0,
    ]


def test_an_invalid_selector_scores_nothing():
    assert four_factor_score(*typed("###"), 1, SETTINGS).value == 0


def test_custom_weights_apply():
    settings = Settings(factor_weights=FactorWeights(0, 100, 0, 0))
    assert four_factor_score(*typed("#thing"), 1, settings).value == 70


@pytest.mark.parametrize(
    ("selector", "expected"),
    {
        "#submit-button": ("semantic",),
        "#button-1013": ("generated",),
        "//li[2]": ("positional",),
        '[role="tab"]': ("accessible",),
        ".mt-4": ("utility",),
        ".block__element": ("BEM",),
        "[data-qa=pay]": ("test id",),
        ".thing": (),
    }.items(),
)
def test_patterns_are_detected(selector, expected):
    assert detect_patterns(*typed(selector)) == expected


@pytest.mark.parametrize(
    ("selector", "matches", "words"),
    [
        ("a", 3, "matches 3 elements"),
        ("a", 0, "matches nothing"),
        ("#ember12", 1, '"ember12" looks generated (Ember id)'),
        ("li:last-child", 1, "position"),
        ("/html/body", 1, "top of the page"),
        ("a b c d e f", 1, "many parts"),
        (".tab.active", 1, '"active" shows a state'),
        ("//a[.='Cart (3)']", 1, '"Cart (3)" holds a count'),
        ("###", 0, "Not valid CSS"),
    ],
)
def test_each_fault_gets_one_warning(selector, matches, words):
    (warning,) = warnings_for(typed(selector)[1], matches)
    assert words in warning


def test_a_sound_locator_gets_no_warning():
    assert warnings_for(typed("#email")[1], None) == warnings_for(None, 1, text="Save") == ()


def test_page_text_in_a_warning_is_short_and_has_no_control_characters():
    (warning,) = warnings_for(None, 1, text="\x1b[2J$5 " + "x" * 500)
    assert warning.isprintable()
    assert len(warning) < 150


def test_the_comparison_goes_by_type_then_uniqueness_then_score():
    best_first = [
        Rated("id", True, 60),
        Rated("id", True, 50),
        Rated("id", False, 55),
        Rated("aria", True, 95),
    ]
    worst_first = best_first[::-1]
    assert sorted(worst_first, key=cmp_to_key(compare_type_first)) == best_first
    assert compare_type_first(best_first[0], best_first[0]) == 0
