"""What is written reads back the same, and the resolver cannot tell a stored chain from a fresh one."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec import inspect
from msgspec.structs import replace

import surefoot
from surefoot.browsers.playwright_context import selector_of
from surefoot.healing.store import element_key
from surefoot.healing.store.elements import chain_in, text_of
from surefoot.healing.store.look_alikes import as_read
from surefoot.healing.store.selectors import links_of, name_of
from surefoot.matching.matcher import match
from surefoot.matching.prefilter import prefilter_for
from surefoot.matching.recognition import doubts_about
from surefoot.matching.recognition.recorded import recorded_in
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import Css, Locator, Markup, Role, Text
from surefoot.model.settings import Settings
from tests.healing.made_up import button

PAIRS = sorted((Path(__file__).parents[1] / "resolving/pairs").iterdir())
SIGNS = [
    *"|;/{}\\-'\"@[]\t\n\r é\u2028a1",
    "{1-2}",
    "+",
    "~",
    "=",
    "()",
    "''",
    "\\7c\\",
    "\nin the frame\n",
    "null",
    "true",
]
TEXTS = st.lists(st.sampled_from(SIGNS), max_size=4).map("".join)


def values(kind):
    """From the types, so that a new fact in a description is tested too."""
    match kind:
        case inspect.StructType():
            return st.builds(kind.cls, **{each.name: values(each.type) for each in kind.fields})
        case inspect.UnionType():
            return st.one_of(*map(values, kind.types))
        case inspect.VarTupleType():
            return st.lists(values(kind.item_type), max_size=2).map(tuple)
        case inspect.TupleType():
            return st.tuples(*map(values, kind.item_types))
        case inspect.DictType():
            return st.dictionaries(TEXTS, TEXTS, max_size=2)
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
    plain = {inspect.StrType: TEXTS, inspect.BoolType: st.booleans(), inspect.NoneType: st.none()}
    return (plain | {inspect.IntType: st.integers(-9, 9999)})[type(kind)]


@settings(phases=[Phase.generate])  # Shrinking so large a value takes minutes.
@given(values(inspect.type_info(Fingerprint)))
def test_any_fingerprint_reads_back_with_all_that_is_read(fingerprint):
    text = text_of(replace(button("Save"), fingerprint=fingerprint))
    assert chain_in(text).fingerprint == replace(
        fingerprint, look_alikes=tuple(map(as_read, fingerprint.look_alikes))
    )
    assert text_of(chain_in(text)) == text
    assert text.split("\n") == [line.rstrip() for line in text.splitlines()]


@given(TEXTS, st.booleans(), st.sampled_from([None, 0, 1, 2]))
def test_any_locator_reads_back(text, exact, matches):
    element = Description("a", "link", text, attributes={text: text}, classes=(text,), path="/html/body/a")
    row = Role("row", holding=Markup(classes=(text,), holding=Text(text, exact)))
    frame = Locator(Css(text), (row,))
    locators = (
        Locator(Role("link", text, exact), (row, Role("link", nth=0))),
        Locator(Markup("a", attributes=((text, text),)), hosts=(row,), frames=(frame,), closed_root=True),
        Locator(Markup(classes=(text,))),
    )
    ranked = replace(button("Save").locators[0], confidence=0.0, matches=matches)
    every = tuple(replace(ranked, locator=each) for each in locators)
    chain = replace(button("Save"), locators=every, fingerprint=Fingerprint(element))
    assert chain_in(text_of(chain)) == chain


def test_captures_are_one_element_only_if_they_differ_in_nothing_that_is_read():
    def key(matches=3, confidence=0.1, warnings=(), **facts):
        chain = button("Save")
        ranked = replace(chain.locators[0], matches=matches, confidence=confidence, warnings=warnings)
        return element_key(
            replace(chain, locators=(ranked,), fingerprint=Fingerprint(Description("a", **facts)))
        )

    assert key() == key(matches=4, confidence=0.2, warnings=("It is not unique.",))
    assert key(attributes={"id": "a", "href": "//shop:81/"}) == key(
        attributes={"href": "//shop:82/", "id": "a"}
    )
    assert len({key(), key(matches=1), key(box=(0, 0, 0, 1)), key(attributes={"id": ""})}) == 4


def answer(driver, chain):
    try:
        found = surefoot.resolve(driver, chain, timeout=0)
    except surefoot.ElementNotFound as refusal:
        return str(refusal), [(each.element, each.confidence, each.reason) for each in refusal.suggestions]
    return found.element, found.healed, found.confidence, found.reason


def as_asked(ranked):
    def bare(data):
        if isinstance(data, msgspec.Struct):
            return type(data), [
                bare(getattr(data, name)) for name in data.__struct_fields__ if name != "stand_in"
            ]
        return [*map(bare, data)] if isinstance(data, tuple) else data

    matches = ranked.matches and min(ranked.matches, 2)
    return bare(ranked.locator), ranked.strategy, ranked.locator_type, matches


def judgements(fingerprint, candidates):
    """All that the matcher works out on the way, for the element and for each look-alike."""
    recorded = recorded_in(fingerprint, Settings())
    lineup = match(recorded, candidates, Settings()).candidates
    return (
        prefilter_for(recorded),
        [(each.index, each.facts, each.doubts) for each in lineup],
        [doubts_about(then, now.profile, is_redesign=True) for then in recorded for now in lineup],
    )


def assert_same_answers(page, chains, html):
    page.show(html)
    for chain in chains:
        stored = chain_in(text_of(chain))
        assert [*map(as_asked, stored.locators)] == [*map(as_asked, chain.locators)]
        candidates = [chain.fingerprint.element, *chain.fingerprint.look_alikes]
        candidates += [each.fingerprint.element for each in chains]
        assert judgements(stored.fingerprint, candidates) == judgements(chain.fingerprint, candidates)
        assert element_key(stored) == element_key(chain)
        assert answer(page.driver, stored) == answer(page.driver, chain)


@pytest.mark.parametrize("pair", PAIRS[::12], ids=lambda pair: pair.name)
def test_a_stored_chain_gets_the_same_answer_as_a_fresh_one(page, pair):
    cases = json.loads((pair / "cases.json").read_text("utf-8"))
    page.show((pair / "old.html").read_text("utf-8"))
    chains = [surefoot.capture(page.driver, page.driver.find_element("xpath", case["old"])) for case in cases]
    assert_same_answers(page, chains, (pair / "new.html").read_text("utf-8"))


def test_the_same_in_a_shadow_root_in_a_frame(page):
    def framed(control):
        inner = f"<div id=host><template shadowrootmode=open>{control}</template></div>"
        return f"<iframe title=Editor src='{page.site.put(inner, '/inner')}'></iframe>"

    page.show(framed("<button id=save>Save</button>"))
    page.driver.switch_to.frame(0)
    chain = surefoot.capture(
        page.driver, page.element("#host").shadow_root.find_element("css selector", "button")
    )
    assert chain.frames
    assert chain.locators[0].locator.hosts
    assert_same_answers(page, [chain], framed("<a href=# role=button>Save</a>"))


def test_playwrights_locators_are_stored_as_calls(playwright_page):
    page = playwright_page
    pay = page.get_by_role("button", name='Pay "é"', exact=True, pressed=False)
    assert links_of(selector_of(page.locator("form").get_by_label("Name").first)) == [
        "form",
        ["get_by_label", "Name"],
        ["nth", 0],
    ]
    for locator in [
        pay,
        page.get_by_role(
            "heading", level=2, name=re.compile("^it's >> on", re.IGNORECASE), include_hidden=True
        ),
        page.get_by_text("Größe >> 1").or_(page.get_by_title("Size")).and_(page.get_by_test_id("size")).last,
        page.locator("tr", has=page.locator("td").get_by_alt_text("Ann"), has_not_text="Bo").locator(pay),
        page.frame_locator("#pay").get_by_placeholder("Card", exact=True).filter(has_text=re.compile(r"\d/")),
    ]:
        written = msgspec.json.encode(links_of(selector_of(locator)))
        assert b"internal:" not in written
        assert name_of(msgspec.json.decode(written)) == selector_of(locator)


PIECES = [
    "internal:",
    "role=",
    "text=",
    "has=",
    "testid=",
    "describe=",
    "nth=",
    "id=",
    "css selector=",
    "xpath=",
    "visible=",
]
PIECES += [
    " >> ",
    ">>",
    "within an element: ",
    "[name=",
    '"a"',
    '"\\ud83d"',
    '"\\"a\\""',
    "/a/",
    *"[]\"'\\ is01é",
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_selector_reads_back_to_the_letter_so_no_two_share_a_key(selector):
    assert name_of(msgspec.json.decode(msgspec.json.encode(links_of(selector)))) == selector
