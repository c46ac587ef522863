import ast
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tree_sitter import Parser

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.errors import InputError
from surefoot.flows import steps as s
from surefoot.flows.exporting import EXPORTERS, export_flow, exported
from surefoot.flows.flow import Flow
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import Css, Evidence, Locator, Path, Role, TagText
from surefoot.source.scripts.grammars import grammar


def chain_of(*ranked, name="Save", frames=()):
    locators = tuple(
        RankedLocator(Locator(query), "css_selector", 0.5, matches=matches) for query, matches in ranked
    )
    fingerprint = Fingerprint(Description("button", name=name))
    return Chain(version=1, locators=locators, fingerprint=fingerprint, frames=frames)


def click_on(*ranked, **more):
    return s.Click(target=s.Target(chain=chain_of(*ranked, **more)))


def flow_of(*steps, **more):
    return Flow(name="Order", steps=steps, **more)


def test_a_step_uses_the_first_unique_locator_that_the_target_can_write():
    flow = flow_of(
        click_on((Css(".many"), 3), (Evidence(), None), (Role("button", "Save"), 1), (Css(".one"), 1))
    )
    assert 'page.get_by_role("button", name="Save", exact=True).click()' in export_flow(
        flow, "playwright-python"
    )
    assert 'click(driver, element(By.CSS_SELECTOR, ".one"))' in export_flow(flow, "selenium-python")


@pytest.mark.parametrize("target", EXPORTERS)
@pytest.mark.parametrize(
    ("role", "confidence_of_place", "is_by_words"),
    [("option", 0.6, True), ("option", 0.4, False), ("", 0.6, False)],
)
def test_an_option_is_chosen_by_its_words_unless_the_user_put_its_place_first(
    target, role, confidence_of_place, is_by_words
):
    locators = (
        RankedLocator(Locator(Path((("li", 8),))), "css_selector", confidence_of_place, matches=1),
        RankedLocator(Locator(TagText("li", "Order 200")), "css_selector", 0.5, matches=1),
    )
    chain = Chain(version=1, locators=locators, fingerprint=Fingerprint(Description("li", role=role)))
    assert ("Order 200" in export_flow(flow_of(s.Click(target=s.Target(chain=chain))), target)) == is_by_words


@pytest.mark.parametrize("target", EXPORTERS)
def test_an_option_that_has_only_its_place_must_hold_its_words(target):
    locators = (RankedLocator(Locator(Path((("li", 8),))), "css_selector", 0.5, matches=1),)
    option = Description("li", role="option", text="Order 200")
    chain = Chain(version=1, locators=locators, fingerprint=Fingerprint(option))
    text = export_flow(flow_of(s.Click(target=s.Target(chain=chain))), target)
    assert re.search(r"text\W+Order 200", text)


def test_a_frame_s_locator_is_chosen_in_the_same_way():
    frame = chain_of((Role("document", "Pay"), 1), (Css("#pay"), 1))
    text = export_flow(flow_of(click_on((Css(".one"), 1), frames=(frame,))), "selenium-python")
    assert 'element(By.CSS_SELECTOR, ".one", frame=element(By.CSS_SELECTOR, "#pay"))' in text


@pytest.mark.parametrize("target", EXPORTERS)
def test_a_step_with_no_unique_locator_warns_and_is_not_guessed(target):
    test = exported(flow_of(click_on((Css(".many"), 3))), target)
    assert "Step 1 (click) was not exported" in test.warnings[0]
    assert "Step 1 (click) was not exported" in test.text
    assert ".many" not in test.text


@pytest.mark.parametrize("target", EXPORTERS)
def test_a_secret_is_never_written_even_if_the_flow_gives_it_a_default(target):
    fill = s.Fill(target=click_on((Css("#p"), 1)).target, value=s.Variable(variable="WORD", secret=True))
    text = export_flow(flow_of(fill, variables={"WORD": "sesame"}), target)
    assert "WORD" in text
    assert "sesame" not in text


def test_the_recorder_fails_before_a_click_whose_dialog_would_block_it():
    test = exported(flow_of(click_on((Css("#ask"), 1)), s.AnswerDialog()), "chrome-recorder")
    assert [each["type"] for each in json.loads(test.text)["steps"]] == ["setViewport", "waitForExpression"]
    assert "dialog" in test.warnings[0]


def test_the_recorder_does_not_guess_among_several_frames():
    frame = chain_of((Css("#pay"), 1), (Css("iframe"), 2))
    assert (
        "frame" in exported(flow_of(click_on((Css("a"), 1), frames=(frame,))), "chrome-recorder").warnings[0]
    )


def test_a_short_flow_gets_only_the_functions_and_imports_that_it_needs():
    text = export_flow(
        flow_of(s.Navigate(url="/"), click_on((Css("#drag"), 1), name="upload")), "selenium-python"
    )
    functions = [each.name for each in ast.parse(text).body if isinstance(each, ast.FunctionDef)]
    assert {"driver", "element", "click", "test_order"} <= set(functions)
    assert not {"drag", "upload", "fill", "one_of"} & set(functions)
    assert "SCROLL" not in text
    assert "Keys" not in text


@pytest.mark.parametrize("target", ["playwright-python", "selenium-python"])
@given(text=st.text(st.characters() | st.sampled_from("\"'\\\n\r#{}\x00\x0c\u2028")))
def test_any_text_stays_text_in_python(target, text):
    def parsed(words):
        element = click_on((Css("#a"), 1), name=words).target
        steps = [s.Fill(target=element, value=words), s.Unsupported(original=words, reason=words)]
        return ast.parse(export_flow(Flow(name=words, base_url=words, steps=steps), target))

    def calls(tree):
        return [ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)]

    tree = parsed(text)
    assert calls(tree) == calls(parsed("plain"))
    assert text in [node.value for node in ast.walk(tree.body[-1]) if isinstance(node, ast.Constant)]


def syntax_of(node):
    """With the insides of strings left out."""
    return node.type, [] if node.type == "string" else [*map(syntax_of, node.children)]


@pytest.mark.parametrize("target", ["playwright-typescript", "chrome-recorder"])
@settings(max_examples=40)
@given(text=st.text(st.characters() | st.sampled_from("\"'`\\\n\r${}/*\x1b\u2028\u202e"), min_size=1))
def test_any_text_stays_text_in_javascript(target, text):
    def parsed(words):
        element = click_on((Css(words), 1), name=words).target
        steps = [
            s.Fill(target=element, value=words, append=True),
            s.ExpectText(target=element, text=words),
            s.Select(target=element, options=[words]),
            s.Unsupported(original=words, reason=words),
        ]
        code = export_flow(Flow(name=words, steps=steps), target)
        assert code.replace("\n", "").isprintable()
        if target == "chrome-recorder":
            code = ";".join(each["expression"] for each in json.loads(code)["steps"][1:])
        return syntax_of(Parser(grammar("typescript")).parse(code.encode()).root_node)

    assert parsed(f"a{text}a") == parsed("plain")


@pytest.mark.parametrize("target", EXPORTERS)
def test_an_address_that_is_a_script_is_not_exported(target):
    addresses = ["javascript:run()", ("\x01Java\n", "script:run()"), s.Variable(variable="START")]
    flow = flow_of(*(s.Navigate(url=each) for each in addresses), variables={"START": "javascript:run()"})
    test = exported(flow, target)
    assert (len(test.warnings), "run()" in test.text) == (3, False)


def test_an_unknown_target_lists_the_known_ones():
    with pytest.raises(InputError, match="selenium-python"):
        export_flow(flow_of(), "cypress")
