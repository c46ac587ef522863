"""Searches the page with a broken locator's own words, where no fingerprint was learnt."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from surefoot.browsers.open_url import wait_for
from surefoot.browsers.page import Frame
from surefoot.dialects.playwright_selectors import as_getter
from surefoot.errors import InputError
from surefoot.model.lookup import Lookup, Regex
from surefoot.model.settings import Settings

if TYPE_CHECKING:
    from surefoot.search.finding import Action, Answer

# The most telling first: a script may click a field before it fills it.
_ACTIONS: dict[str, "Action"] = {
    "select_option": "select",
    "fill": "fill",
    "check": "check",
    "uncheck": "check",
    "click": "click",
}
_SELECTOR_WORDS = re.compile(r"""'([^']*)'|"([^"]*)"|[#.]((?:\\.|[\w-])+)|:+[\w-]+""")


def ranked_by_words(
    top: Frame, words: str, actions: set[str], settings: Settings, timeout: float
) -> "Answer":
    """`actions` are what the script does with the locator. It waits until something fits."""
    from surefoot.search.finding import Answer, search  # Late: a repair by fingerprint needs no model.
    from surefoot.search.request import check_words

    try:
        check_words(words)
    except InputError:  # A locator may consist of positions alone.
        return Answer((), False, "")
    action = next((meant for done, meant in _ACTIONS.items() if done in actions), None)
    return wait_for(lambda: search(top, words, settings, action=action), lambda each: each.hits, timeout)


def words_of_lookup(lookup: Lookup) -> str:
    """The words in its names, text, ids and classes, in order and each once."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(_phrases(lookup)))
    return " ".join(dict.fromkeys(re.findall(r"[^\W_]+", spaced.lower())))


def _phrases(lookup: Lookup) -> Iterator[str]:
    for call in map(as_getter, lookup.calls):
        for each in dict(call.options).values() if call.method == "get_by_role" else call.values:
            if isinstance(each, Lookup):
                yield from _phrases(each)
            elif isinstance(each, Regex):
                yield re.sub(r"\\.", " ", each.source)
            elif isinstance(each, str) and call.method == "locator":
                engine, body = call.selector
                is_markup = engine in ("css", "xpath")
                yield from map("".join, _SELECTOR_WORDS.findall(body)) if is_markup else [body]
            elif isinstance(each, str):
                yield each
