"""A flow keeps each dialect's locators, and exports the one that was shown first or chosen."""

import json

import msgspec
import pytest
from msgspec.structs import replace

import surefoot
from surefoot.flows.exporting import export_flow
from surefoot.flows.file import flow_text
from surefoot.flows.flow import Flow, target_for
from surefoot.flows.limits import LONGEST_SELECTOR, check_size
from surefoot.flows.recording.draft import RecordingDraft
from surefoot.flows.recording.editing import edited
from surefoot.flows.recording.edits import Promoted
from surefoot.flows.recording.events import Pressed
from surefoot.flows.recording.folding import fold
from surefoot.flows.replaying.redaction import Secrets
from surefoot.flows.steps import Click
from surefoot.messaging.step_views import choice_views, step_view
from surefoot.model.locator import Css, Locator

DIALECTS = ("playwright-python", "selenium-python")


@pytest.fixture(scope="module")
def chain(page):
    page.show("<button data-testid=pay-now id=settle class=checkout>Pay</button> <button>Back</button>")
    return target_for(surefoot.capture(page.driver, page.element("button"))).chain


def recorded(chain, *edits):
    draft = RecordingDraft()
    fold(draft, Pressed(id="click", ref=1, chain=chain))
    for edit in edits:
        draft = edited(draft, edit)
    return draft


def with_only_markup(chain, selector):
    return replace(chain, markup=(replace(chain.markup[0], locator=Locator(Css(selector), shallow=True)),))


def test_selenium_is_exported_from_its_own_locators(chain):
    flow = recorded(with_only_markup(chain, "#its-own")).flow("pay")
    assert "#its-own" in export_flow(flow, "selenium-python")
    assert "#its-own" not in export_flow(flow, "playwright-python")


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("wanted", ["settle", "checkout", "Pay"])
def test_a_promoted_locator_leads_the_panel_and_every_export(chain, dialect, wanted):
    choices = choice_views(recorded(chain).entries[0].step, dialect)
    assert [each.code for each in choices] == [
        each.code(dialect) for each in chain.for_dialect(dialect) if each.matches == 1
    ]
    chosen = next(each for each in choices if wanted in each.code)
    draft = recorded(chain, Promoted(id="use", step="click", place=chosen.place, dialect=chosen.dialect))
    assert choice_views(draft.entries[0].step, dialect)[0].code == chosen.code
    assert step_view(draft.entries[0], dialect).percent == chosen.percent
    for target in DIALECTS:
        (line,) = (each for each in export_flow(draft.flow("pay"), target).splitlines() if "click" in each and wanted in each)  # fmt: skip
        assert "pay-now" not in line


def test_a_locator_that_was_promoted_in_release_0_2_still_leads(chain):
    by_class = next(each for each in chain.locators if "checkout" in repr(each.locator))
    stored = replace(
        chain, markup=(), locators=(by_class, *(each for each in chain.locators if each != by_class))
    )
    for target in DIALECTS:
        assert ".checkout" in export_flow(Flow(name="pay", steps=(Click(target=target_for(stored)),)), target)


def test_each_stands_on_one_line_of_the_file(chain):
    lines = [each.strip().rstrip(",") for each in flow_text(recorded(chain).flow("pay")).splitlines()]
    assert all(json.dumps(msgspec.to_builtins(each)) in lines for each in chain.markup)


def test_they_are_bounded_and_searched_for_secrets(chain):
    with pytest.raises(surefoot.InputError, match="longer than"):
        check_size(with_only_markup(chain, "a" * (LONGEST_SELECTOR + 1)))
    assert Secrets(["hunter22"]).are_in([with_only_markup(chain, "[title=hunter22]")])
    assert not Secrets(["hunter22"]).are_in([chain])
