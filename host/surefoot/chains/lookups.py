"""Scores a look-up that a test or a person wrote."""

from collections.abc import Iterator

from msgspec.structs import replace

from surefoot.chains.chain import RankedLocator
from surefoot.chains.ranking import rank_query, rank_selector
from surefoot.dialects.conversion import query_of
from surefoot.dialects.playwright_selectors import as_getter
from surefoot.model.locator import Query, Text
from surefoot.model.lookup import Call, Lookup, Regex
from surefoot.model.settings import Settings
from surefoot.scoring.selectors import analyse_selector

_BY_PLACE = ":nth-child(2)"
_SCOPED = "form button"


def rank_lookup(lookup: Lookup, settings: Settings, matches: int | None = None) -> RankedLocator | None:
    """Its weakest link, with every link's warnings. None if Surefoot knows none of its selector engines.

    `matches` is the count of the whole. Raises InputError for an invalid selector.
    """
    ranked = list(_ranked_links(lookup, settings, matches))
    if not ranked:
        return None
    warnings = tuple(dict.fromkeys(warning for each in ranked for warning in each.warnings))
    return replace(min(ranked, key=lambda each: each.confidence), warnings=warnings, matches=matches)


def _ranked_links(lookup: Lookup, settings: Settings, matches: int | None) -> Iterator[RankedLocator]:
    """Only the last link must be unique. A bare role that a filter narrows down is judged by the filter."""
    for place, call in enumerate(lookup.calls, 1):
        count = 1 if matches is None and place < len(lookup.calls) else matches
        inner = [each for each in call.values if isinstance(each, Lookup)]
        for each in inner:
            yield from _ranked_links(each, settings, count)
        is_filtered = any(_filters_by_content(each) for each in lookup.calls[place : place + 1])
        if inner or (is_filtered and call.method == "get_by_role" and not call.options):
            continue
        # Inside a scope, even a bare tag or role is as likely to be unique as a descendant selector.
        least = analyse_selector(_SCOPED, settings).estimated_uniqueness if place > 1 else 0
        if ranked := _ranked(call, settings, count, least):
            yield ranked


def _filters_by_content(call: Call) -> bool:
    return call.method == "filter" and "visible" not in dict(call.options)


def _ranked(call: Call, settings: Settings, matches: int | None, least: float) -> RankedLocator | None:
    if call.method == "nth":
        return rank_selector(_BY_PLACE, settings, matches, least)
    if call.selector[0] in ("css", "xpath"):
        return rank_selector(str(call.arguments[0]), settings, matches, least)
    query = _likeness(as_getter(call))
    return rank_query(query, settings, matches, least) if query else None


def _likeness(call: Call) -> Query | None:
    """The query that breaks for the same reasons. A pattern counts as its text; states do not count."""
    options = {name: each.source if isinstance(each, Regex) else each for name, each in call.options}
    if call.method == "filter":
        text = options.get("has_text", options.get("has_not_text"))
        return Text(str(text), exact=False) if text else None
    arguments = tuple(each.source if isinstance(each, Regex) else each for each in call.arguments)
    kept = tuple((name, each) for name, each in options.items() if name in ("name", "exact"))
    return query_of(Call(call.method, arguments, kept))
