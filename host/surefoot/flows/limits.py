"""How large a flow's locators may be. Each limit is far above anything that a page gives."""

from surefoot.chains.chain import Chain
from surefoot.errors import InputError
from surefoot.model.locator import Css, Locator, Query, XPath

LONGEST_SELECTOR = 100_000
DEEPEST_NESTING = 100
TOO_DEEP = f"its locators are nested more than {DEEPEST_NESTING} deep"


def check_size(part: Chain | Locator | Query, depth: int = 0) -> None:
    if depth > DEEPEST_NESTING:
        raise InputError(TOO_DEEP)
    inner: tuple[Chain | Locator | Query | None, ...]
    match part:
        case Chain():
            inner = (*(each.locator for each in (*part.locators, *part.markup)), *part.frames)
        case Locator():
            inner = (part.target, *part.scope, *part.hosts, *part.frames)
        case Css(selector=text) | XPath(expression=text) if len(text) > LONGEST_SELECTOR:
            raise InputError(f"its selector is longer than {LONGEST_SELECTOR:,} characters")
        case _:
            inner = (part.holding, part.stand_in)
    for each in filter(None, inner):
        check_size(each, depth + 1)
