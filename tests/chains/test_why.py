"""Each sentence of a locator's Why agrees with the count and the facts that it describes."""

import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from surefoot import Chain
from surefoot.chains.assessment import assess, explained
from surefoot.chains.candidates import Counted
from surefoot.chains.query_kinds import words_of
from surefoot.chains.ranking import rank_query, rank_selector
from surefoot.dialects import DIALECTS
from surefoot.messaging.views import chain_view
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import Caption, Label, Locator, Markup, Role, TagText, TestId, Text
from surefoot.model.locator import Path as Steps
from surefoot.model.settings import Settings

SETTINGS = Settings()
GENERATED = ("ember4821", "css-1q2w3e4")
PRICE = "$12.50"
LONG = "Read the terms and conditions before you go on to the payment"

counts = st.sampled_from([None, 0, 1, 2, 7, 1200])
words = st.sampled_from(["Save", PRICE, LONG, "×"])
names = st.sampled_from(["checkout", *GENERATED])
queries = st.one_of(
    st.builds(Role, st.sampled_from(["button", "link", "cell"]), st.none() | words),
    st.builds(Label, words),
    st.builds(Text, words),
    st.builds(TagText, st.just("button"), words),
    st.builds(Caption, st.just("title"), words),
    st.builds(TestId, names),
    st.builds(Markup, id=names),
    st.builds(Markup, classes=st.sampled_from([("card",), ("mt-4",), ("card", "wide"), GENERATED[1:]])),
    st.builds(Markup, st.just("a"), attributes=st.sampled_from([(), (("href", "#"),), (("href", "/cart"),)])),
    st.builds(Steps, st.just((("div", 2), ("a", 0))), st.sampled_from(["css", "xpath"])),
)
scopes = st.sampled_from([(), (Markup(id="cart"),), (Role("row", holding=Text("Ada Lovelace")),)])
selectors = st.sampled_from(
    ["#nope", "button", "#cart button", ".card", "[data-testid=pay]", "li:nth-child(2)", "//a[text()='Go']", "a[href='#']", f"#{GENERATED[0]}"]
)  # fmt: skip


@st.composite
def captured(draw):
    """A ranked locator, and the element that it is about."""
    target = draw(queries)
    text = words_of(target)
    attributes = draw(st.sampled_from([{}, {"data-qa": "pay"}]))
    element = Description(tag="button", role="button", name=text, text=text, attributes=attributes)
    counted = Counted(Locator(target, draw(scopes)), draw(counts))
    return explained(assess(counted, Fingerprint(element), SETTINGS), {}), element


any_ranked = st.one_of(
    captured().map(lambda pair: pair[0]),
    st.builds(rank_selector, selectors, st.just(SETTINGS), counts),
    st.builds(rank_query, st.builds(Text, words) | st.builds(TestId, names), st.just(SETTINGS), counts),
)


def everything_said(ranked):
    why = ranked.explanation
    scores = filter(None, (why.points, why.strategy_score, why.four_factor_score))
    labels = [factor.label for score in scores for factor in score.factors]
    return "\n".join([why.summary, *why.helps, *why.hurts, why.advice or "", *ranked.warnings, *labels])


@given(any_ranked)
def test_what_is_said_of_the_count_is_true(ranked):
    said, matches = everything_said(ranked), ranked.matches
    is_several = (matches or 0) > 1
    assert {int(each) for each in re.findall(r"(\d+) (?:elements|matches)", said)} == ({matches} if is_several else set())  # fmt: skip
    assert bool(re.search("several|not unique|Narrow it", said)) == is_several
    assert bool(re.search("matches nothing|no matches|finds no element", said)) == (matches == 0)
    assert not re.search("only one|one match", said) or matches == 1
    if matches == 0:
        assert ranked.confidence < 0.005
        assert not ranked.explanation.helps


@given(any_ranked)
def test_the_figures_in_the_sentence_are_the_locators_own(ranked):
    figures = re.search(
        r"about (\d+) survive an ordinary release and (\d+) a redesign", ranked.explanation.summary
    )
    assert bool(figures) == (ranked.matches in (1, None))
    if figures:
        for said, chance in zip(
            figures.groups(), (ranked.ordinary_confidence, ranked.confidence), strict=True
        ):
            assert abs(int(said) - chance * 100) <= 1


@given(any_ranked)
def test_the_plain_lines_are_a_few_sentences_and_no_score_has_two_values(ranked):
    why = ranked.explanation
    lines = [*why.helps, *why.hurts, *filter(None, [why.advice])]
    assert 1 <= len(lines) == len(set(lines)) <= 6
    assert all(re.fullmatch(r"[A-Z].*\.", line) and not re.search(r"\d\.\d|points", line) for line in lines)
    assert {"Strategy score", "Four-factor score"}.isdisjoint(each.label for each in why.points.factors)


@given(captured().filter(lambda pair: pair[0].matches != 0))
def test_what_is_said_of_the_locator_is_in_the_locator(pair):
    ranked, _ = pair
    why, target, scope = ranked.explanation, ranked.locator.target, ranked.locator.scope
    helps, hurts = " ".join(why.helps), " ".join(why.hurts)
    is_generated = any(name in repr(target) for name in GENERATED)
    assert ("looks generated" in hurts) == is_generated
    assert ("names its row" in helps) == any(each.holding for each in scope)
    assert ("inside a part of the page" in why.summary) == bool(scope)
    assert ("leads nowhere" in hurts) == (("href", "#") in getattr(target, "attributes", ()))
    assert ("looks like data" in hurts) == (words_of(target) == PRICE)
    assert ("A test id" in helps) == (isinstance(target, TestId) and not is_generated)
    for phrase, holds in {
        "text is long": words_of(target) == LONG,
        "only symbols": words_of(target) == "×",
        "only sets a style": "mt-4" in getattr(target, "classes", ()),
        "more than one class": len(getattr(target, "classes", ())) > 1,
        "part of the page": bool(scope),
        "A position": isinstance(target, Steps),
        "A role alone": isinstance(target, Role) and not target.name,
        "An id stays": bool(getattr(target, "id", "")) and not is_generated,
    }.items():
        assert phrase not in helps + hurts or holds, phrase


@given(captured().filter(lambda pair: pair[0].matches in (1, None)))
def test_the_advice_asks_for_nothing_that_the_element_has(pair):
    ranked, element = pair
    advice = ranked.explanation.advice or ""
    if isinstance(ranked.locator.target, TestId):
        assert bool(advice) == (ranked.locator.target.value in GENERATED)
    elif element.attributes:
        assert advice.startswith("Go by the element's data-qa")
    else:
        assert "a test id (data-testid)" in advice
        assert ("a label" in advice) == (not element.name)


def test_an_ancestors_id_is_not_called_the_elements_own():
    why = rank_selector("#cart button", SETTINGS, 1).explanation
    assert "its id" not in why.summary
    assert not why.helps


def test_a_stored_explanation_still_opens_in_every_dialect():
    for path in Path(__file__).parents[1].glob("compatibility/stored/*/chain.json"):
        chain = Chain.from_json(path.read_bytes())
        for dialect in DIALECTS:
            assert all(each.explanation.summary for each in chain_view(chain, dialect).locators)
