"""With no fingerprint, the broken locator's own words are all there is to go by."""

from typing import TYPE_CHECKING

from surefoot.browsers.open_url import wait_for
from surefoot.browsers.page import Frame
from surefoot.errors import InputError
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
