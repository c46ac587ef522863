"""Playwright's `get_by_test_id` reads the attribute that a project has configured, without naming it."""

from msgspec.structs import replace

from surefoot.model.locator import DEFAULT_TEST_ID, Locator, Query, TestId
from surefoot.model.lookup import Argument, Call, Lookup
from surefoot.model.settings import Settings


def written_for(settings: Settings, locator: Locator) -> Locator:
    """Only the project's attribute becomes `get_by_test_id`. What the locator finds stays the same."""

    def marked(query: Query) -> Query:
        if query.holding:
            query = replace(query, holding=marked(query.holding))
        if isinstance(query, TestId):
            return replace(query, playwright_attribute=settings.playwright_test_id_attribute)
        return query

    return replace(
        locator,
        target=marked(locator.target),
        scope=tuple(map(marked, locator.scope)),
        hosts=tuple(map(marked, locator.hosts)),
        frames=tuple(written_for(settings, frame) for frame in locator.frames),
    )


def read_with(settings: Settings, lookup: Lookup) -> Lookup:
    """Gives each `get_by_test_id` the project's attribute as an option, for evaluating only."""
    attribute = settings.playwright_test_id_attribute
    if attribute == DEFAULT_TEST_ID:
        return lookup

    def value(argument: Argument) -> Argument:
        return read_with(settings, argument) if isinstance(argument, Lookup) else argument

    def marked(call: Call) -> Call:
        if call.method == "get_by_test_id":
            return replace(call, options=(("attribute", attribute),))
        options = tuple((name, value(each)) for name, each in call.options)
        return Call(call.method, tuple(map(value, call.arguments)), options)

    return replace(lookup, calls=tuple(map(marked, lookup.calls)))


def attribute_of(call: Call) -> str:
    """The attribute that a `get_by_test_id` reads."""
    return str(dict(call.options).get("attribute", DEFAULT_TEST_ID))
