import pytest
from msgspec.structs import replace

from surefoot.model.settings import Bonuses, Penalties, Settings, StrategyWeights
from surefoot.scoring.selectors import analyse_selector
from surefoot.scoring.specified.strategy import Candidate, strategy_score, text_reliability

SETTINGS = Settings()


def role(role, name=None):
    return Candidate("cdp_semantic", role=role, name=name)


def power(**facts):
    return Candidate("cdp_power", **facts)


def screen(text, confidence=None):
    return Candidate("vision_ocr", target_text=text, ocr_confidence=confidence)


def evidence(approach=None, attributes=0):
    return Candidate("evidence_scoring", has_endpoint=True, approach=approach, attribute_count=attributes)


def dom(selector, selector_type=None):
    return Candidate("dom_selector", analyse_selector(selector, SETTINGS), selector_type)


def css(selector):
    return Candidate("css_selector", analyse_selector(selector, SETTINGS))


def value(candidate, settings=SETTINGS):
    return strategy_score(candidate, settings).value


SPECIFIED = [
    (role("button", "Save changes"), 0.98),
    (role("button", "Submit"), 0.833),
    (role("button", "OK"), 0.6664),
    (role("button"), 0.81),
    (role("link", "42"), 0.5488),
    (role("navigation", "Site menu"), 0.855),
    (role("generic", "Totals"), 0.475),
    (role("heading", "Billing"), 0.95),
    (role("button", "×"), 0.4704),
    (power(test_id="pay"), 0.95),
    (power(label="Email", is_form_element=True), 0.95),
    (power(label="Email"), 0.9),
    (power(placeholder="Search"), 0.855),
    (power(text="Next"), 0.765),
    (power(text="Place the order"), 0.9),
    (screen("Checkout", 92), 0.644),
    (screen("Go", 90), 0.3528),
    (screen("Cancel"), 0.595),
    (screen("A very long caption that runs well past fifty characters in all", 80), 0.476),
    (Candidate("evidence_scoring"), 0.3),
    (evidence("direct"), 0.85),
    (evidence("hesitant"), 0.76),
    (evidence("searching"), 0.68),
    (evidence("corrective"), 0.72),
    (evidence(), 0.8),
    (evidence("direct", 3), 0.9),
    (evidence("searching", 3), 0.73),
    (Candidate("coordinates", size=(200, 60)), 0.65),
    (Candidate("coordinates", size=(80, 30)), 0.6),
    (Candidate("coordinates", size=(16, 16)), 0.48),
    (Candidate("coordinates"), 0.6),
    (dom("#email", "id"), 0.9075),
    (dom("#ember123", "id"), 0.15915),
    (dom('[data-testid="checkout"]', "test_id"), 0.98),
    (dom('input[name="q"]', "unique"), 0.595),
    (dom("button"), 0.17),
    (dom("li:nth-child(2)", "unique"), 0.445),
    (css(".login-box"), 0.525),
    (css(".css-1a2b3c4d"), 0.0675),
    (css("li:nth-child(2)"), 0.375),
    (Candidate("unknown"), 0.5),
]
FURTHER = [
    (dom("#username", "id"), 0.9075),
    (dom(r"#\:r1\:", "id"), 0.15915),
    (dom("#a550e840-e29b-41d4-a716-446655440000", "id"), 0.15915),
    (css("li:first-child"), 0.375),
    (css("#cart button"), 0.525),
    (css("a b c d e f g"), 0.5),
    (css('[aria-label="Home"]'), 0.625),
    (css(".jss12 > a > b > c > d:first-child"), 0),
    (role("button", "Отправить"), 0.98),
    (power(test_id="row-1699999999123"), 0.65),
    (Candidate("cdp_semantic"), 0.76),
    (Candidate("cdp_power"), 0.9),
    (Candidate("vision_ocr"), 0.7),
    (Candidate("dom_selector"), 0),
]


@pytest.mark.parametrize(("candidate", "expected"), SPECIFIED + FURTHER)
def test_the_score_is_as_specified_and_its_factors_add_up(candidate, expected):
    score = strategy_score(candidate, SETTINGS)
    assert score.value == pytest.approx(expected, abs=1e-9)
    assert sum(factor.points for factor in score.factors) == pytest.approx(score.value, abs=1e-12)


@pytest.mark.parametrize(("selector", "reason"), [("", "empty"), ("###", "'#' is unexpected")])
def test_an_invalid_selector_scores_nothing_and_gives_the_parse_error(selector, reason):
    score = strategy_score(dom(selector), SETTINGS)
    assert score.value == 0
    assert reason in score.factors[0].label


def test_the_factors_name_each_step():
    factors = strategy_score(role("button", "OK"), SETTINGS).factors
    assert [(factor.label, round(factor.points, 4)) for factor in factors] == [
        ("Role and name", 0.95),
        ("The role is a control", 0.03),
        ("The text is a common word", -0.147),
        ("The text is very short", -0.1666),
    ]


@pytest.mark.parametrize(
    "candidate",
    [
        *(role("button", "Save"), power(test_id="pay"), power(text="Pay"), screen("Pay")),
        *(dom("#email", "id"), dom("[data-testid=a]", "test_id"), css(".card")),
    ],
)
def test_more_matches_score_lower_and_none_scores_nothing(candidate):
    one, two, five, none = (value(replace(candidate, matches=count)) for count in (1, 2, 5, 0))
    assert one > two > five > none == 0


def test_a_measured_count_replaces_the_estimate():
    assert value(replace(dom("button"), matches=1)) == 0.85


def test_custom_weights_apply_and_the_score_stays_within_bounds():
    settings = Settings(StrategyWeights(cdp_semantic=1), Bonuses(stable_id=1), Penalties(positional=0.5))
    assert value(role("button", "Save"), settings) == 1
    assert value(css("li:first-child"), settings) == pytest.approx(0.025)
    assert value(css("#email"), settings) == pytest.approx(1)
    assert value(dom("#email", "unique"), settings) == pytest.approx(0.9)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(("", 0.5), ("Submit", 0.85), ("123", 0.7), ("Go", 0.8), ("→→→", 0.6), ("Place the order", 1)),
        *(("Отправить", 1), ("送信する", 1), ("送信", 1), ("확인", 1), ("送", 0.8), ("١٢٣", 0.7)),
    ],
)
def test_text_reliability_holds_in_every_script(text, expected):
    assert text_reliability(text) == pytest.approx(expected)
