"""Edits that turn one Selenium look-up into another."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from surefoot.dialects import selenium, xpath
from surefoot.dialects.conversion import selenium_lookup, strategy_named
from surefoot.errors import NotExpressible
from surefoot.model.locator import Locator
from surefoot.source.edits.places import Edit, Place, from_the_root, method_of, name_start, quoted
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.languages import LANGUAGES


def selenium_edits(place: Place, new: Locator) -> Iterator[list[Edit]]:
    """The script switches to frames by itself, so the locator's frames are left out."""
    if not (code := LANGUAGES[place.script.language].selenium_code):
        raise NotExpressible("Surefoot writes Selenium in Python and Java only. Change this locator by hand.")
    finds = selenium.lookups(new)
    before = [call for link in place.links[:-1] for call in link.calls if call.method != "shadow_root"]
    if before == [selenium_lookup(*each).calls[0] for each in finds[:-1]]:
        yield from _pair_edits(place, *finds[-1])
        return
    if new.scope and not new.hosts and before == [*selenium_lookup(*selenium.lookup(new.scope)).calls]:
        by, value = selenium.lookup([new.target])
        if not value.startswith("("):
            yield from _pair_edits(place, by, xpath.relative(value))
    if not (found_by := place.links[-1].found_by) or method_of(found_by) != "find_element":
        raise NotExpressible("The new locator takes several look-ups, and this place holds only one.")
    language = replace(code, literal=partial(quoted, place, is_selector=True))
    yield from_the_root(place, selenium.write(language, replace(new, frames=())).removeprefix("driver"))


def _pair_edits(place: Place, by: str, value: str) -> Iterator[list[Edit]]:
    link = place.links[-1]
    assert link.strategy and link.selector and link.selector_at
    was = strategy_named(str(link.strategy.value))
    if by == "id" and was == "css selector":
        by, value = "css", f"#{value}"
    for kept, pattern in (("name", r'\[name="([\w-]+)"\]'), ("class name", r"\.([\w-]+)")):
        if was == kept and by == "css" and (named := re.fullmatch(pattern, value)):
            by, value = kept, named[1]
    written = quoted(place, value, is_selector=by in ("css", "xpath"))
    for how, what in ((link.strategy.spelled, link.selector.spelled), (link.strategy_at, link.selector_at)):
        strategy = [] if strategy_named(by) == was else [_strategy_edit(place, how, by)]
        yield [*strategy, Edit(what.start, what.end, written)]


def _strategy_edit(place: Place, at: Expr | None, by: str) -> Edit:
    link = place.links[-1]
    full = strategy_named(by) or by
    if at is None or at is link.expr:
        callee, arguments = link.expr.parts[0], link.expr.parts[-1]
        assert isinstance(callee, Expr) and isinstance(arguments, Expr)
        if link.form == "annotation" and isinstance(entry := arguments.parts[0], Expr):
            return Edit(entry.start, entry.start + len(entry.name), by)
        suffixed = f"{callee.name.partition('_by_')[0]}_by_{full.replace(' ', '_')}"
        name = full.replace(" s", "S") if link.form == "by" else suffixed
        return Edit(name_start(link.expr), callee.end, name)
    if at.form == "member" and link.strategy and at is link.strategy.spelled:
        name = by if link.form == "annotation" else full.replace(" ", "_")
        return Edit(name_start(at), at.end, name.upper())
    return Edit(at.start, at.end, quoted(place, full))
