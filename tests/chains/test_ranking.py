import json
import math
from itertools import pairwise

import pytest

import surefoot
from surefoot.chains.query_kinds import KINDS, kind_of
from surefoot.chains.ranking import rank_selector
from surefoot.model.locator import Path
from surefoot.model.settings import Settings
from tests.hard_pages import ICON_FONT, PAGES
from tests.page.redrawn import Redrawn


@pytest.fixture(scope="module")
def page(page):
    return Redrawn(page)


@pytest.fixture
def chain_of(page):
    def capture(html, selector):
        page.show(html)
        return surefoot.capture(page.driver, page.element(selector))

    return capture


def plain(chain):
    return [each for each in chain.locators if each.locator_type]


def codes(chain):
    return [each.code() for each in plain(chain)]


def test_a_plain_button_is_found_by_role_and_name(chain_of):
    best = chain_of("<button>Save</button><button>Cancel</button>", "button").locators[0]
    assert (best.strategy, best.matches) == ("cdp_semantic", 1)
    assert best.code("playwright-python") == 'page.get_by_role("button", name="Save", exact=True)'
    assert (
        best.code("selenium-python")
        == """driver.find_element(By.XPATH, '//button[normalize-space()="Save"]')"""
    )


def test_offers_all_seven_strategies_and_all_seven_types_with_coordinates_last(chain_of):
    chain = chain_of(
        "<label for=email>Email</label><input id=email name=mail class=address data-testid=to><input>",
        "input",
    )
    assert len({each.strategy for each in chain.locators}) == 7
    assert {each.locator_type for each in plain(chain)} == {
        "id",
        "aria",
        "name",
        "css",
        "class",
        "xpath",
        "tag",
    }
    assert chain.locators[-1].strategy == "coordinates"


def test_unique_locators_fall_in_confidence_and_break_for_different_reasons(chain_of):
    unique = [each for each in chain_of(PAGES["form"], "#a").locators if each.matches == 1]
    assert len(unique) > 3
    for better, worse in pairwise(unique):
        assert better.confidence >= worse.confidence
    reasons = [KINDS[kind_of(each.locator.target)].breaks_with for each in unique]
    assert len(set(reasons)) == len(reasons)


def test_neighbours_do_not_lean_on_the_same_scope(chain_of):
    cards = "".join(
        f"<article><h3>{name}</h3><p>About {name}</p><button class=buy>Add</button></article>"
        for name in ("Phone", "Laptop")
    )
    scopes = [each.locator.scope for each in chain_of(cards, "button").locators if each.locator.scope]
    assert len(scopes) > 2
    assert all(one != other for one, other in pairwise(scopes))


def test_names_the_row_before_anything_positional(chain_of):
    chain = chain_of(PAGES["table"], "tbody button")
    assert codes(chain)[0].startswith(
        'page.get_by_role("row").filter(has=page.get_by_text("INV-1", exact=True))'
    )
    assert not isinstance(chain.locators[0].locator.target, Path)


def test_a_duplicated_id_is_listed_with_its_warning_and_never_leads(chain_of):
    chain = chain_of("<button id=go>Save</button><button id=go>Delete</button>", "button")
    by_id = next(each for each in chain.locators if each.locator_type == "id")
    assert by_id is not chain.locators[0]
    assert by_id.matches == 2
    assert any("2" in warning for warning in by_id.warnings)
    assert by_id.confidence < chain.locators[0].confidence


def test_a_generated_id_scores_below_a_written_one(chain_of):
    def by_id(name):
        return next(
            each
            for each in chain_of(f"<input id={name}><input>", "input").locators
            if each.locator_type == "id"
        )

    assert by_id("ember123").confidence < by_id("username").confidence - 0.2
    assert "generated" in by_id("ember123").warnings[0]


def test_ignores_state_classes_and_icon_glyphs(chain_of):
    chain = chain_of(
        f"{ICON_FONT}<button class='active is-open' data-state=on><i class=fa></i> Save</button>", "button"
    )
    written = " ".join(codes(chain))
    assert 'name="Save")' in written
    assert not any(word in written for word in ("active", "is-open", "data-state", "\\uf0c7"))


def test_leaves_a_counter_out_and_warns_where_it_cannot(chain_of):
    best = chain_of("<button>Cart (3)</button><button>Help</button>", "button").locators[0]
    assert "(3)" not in best.code() + best.code("selenium-python")
    best = chain_of("<button>Cart (3)</button><button>Cart (9)</button>", "button").locators[0]
    assert any("Cart (3)" in warning for warning in best.warnings)


def test_uses_no_address_that_names_the_environment(chain_of, site):
    assert "127.0.0.1" not in " ".join(codes(chain_of(f"<a href={site.origin}/plans>Plans</a>", "a")))


def test_warns_of_a_hidden_twin(chain_of):
    chain = chain_of("<a hidden id=p href=/p>Plans</a><a id=p href=/p>Plans</a>", "a:not([hidden])")
    assert chain.locators[0].strategy == "cdp_semantic"
    assert any("hidden twin" in warning for each in chain.locators for warning in each.warnings)


def test_the_explanation_is_the_computation(chain_of):
    for each in chain_of(PAGES["table"], "tbody a").locators:
        why = each.explanation
        for score in filter(None, (why.points, why.strategy_score, why.four_factor_score)):
            assert sum(factor.points for factor in score.factors) == pytest.approx(score.value)
        assert each.confidence == pytest.approx(1 / (1 + math.exp(-why.points.value)), abs=0.0005)


def test_project_settings_name_the_test_id(chain_of, home):
    home.mkdir()
    (home / "surefoot.toml").write_text('test_id_attributes = ["data-hook"]')
    chain = chain_of("<b data-hook=total>1</b><b>1</b>", "b")
    assert kind_of(chain.locators[0].locator.target) == "test_id"
    assert chain.locators[0].code("css") == '[data-hook="total"]'


def test_holds_nothing_typed_and_no_secret(page):
    page.show("""<ul><li><label><input type=checkbox> PIN <input id=pin type=password value=SECRET1></label>
        <textarea>SECRET2</textarea><div contenteditable>SECRET3</div>
        <a href="/out?token=SECRET4" data-csrf=SECRET5>Out</a><li>Other</ul>""")
    page.element("#pin").send_keys("SECRET6")
    for element in page.driver.find_elements("css selector", "ul, ul *"):
        assert "SECRET" not in surefoot.capture(page.driver, element).to_json()


def test_a_chain_survives_json(chain_of):
    chain = chain_of(PAGES["table"], "tbody button")
    assert surefoot.Chain.from_json(chain.to_json()) == chain
    with pytest.raises(surefoot.InputError, match="version 99"):
        surefoot.Chain.from_json(json.dumps({"version": 99}))
    with pytest.raises(surefoot.InputError, match="locators"):
        surefoot.Chain.from_json('{"version": 1}')


def test_a_page_of_another_kind_is_refused_by_name():
    with pytest.raises(surefoot.InputError, match=r"not builtins\.str"):
        surefoot.capture("https://example.test", None)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("#username", "#ember123"),
        ('[data-testid="pay"]', "div > div:nth-child(3) > span"),
        ('input[name="q"]', "input"),
        ("//button[text()='Save']", "/html/body/div[2]/button"),
        ('a[href="/plans"]', 'a[href="#"]'),
        (".login-box", ".css-1a2b3c4d"),
    ],
)
def test_ranks_written_selectors_without_a_page(better, worse):
    assert rank_selector(better, Settings()).confidence > rank_selector(worse, Settings()).confidence


def test_a_written_selector_that_matches_nothing_has_no_chance():
    assert rank_selector("#username", Settings(), matches=0).confidence < 0.01
