"""Where a look-up is written, and how the language of that file spells it and its replacement."""

from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from surefoot.characters import folded
from surefoot.dialects import playwright
from surefoot.healing.results import LiveLookup
from surefoot.healing.source_locations import SourceLocation, SourceLocations, in_the_syntax_of
from surefoot.model.locator import Locator
from surefoot.source.edits.places import first_inline, name_start
from surefoot.source.scripts import LocatorUse, Script, parse_script
from surefoot.source.scripts.languages import LANGUAGES, SUFFIXES


class WrittenLocator(Struct, frozen=True):
    file: str
    line: int
    """Where it is spelled, or else where it is used. Empty and 0 outside the project."""
    code: str
    locations: tuple[SourceLocation, ...] = ()
    """Only a locator with exactly one can be rewritten."""


def written_locator(asked: LiveLookup, locations: SourceLocations) -> WrittenLocator:
    found = tuple(locations.find(asked))
    file, line = asked.stack[0] if asked.stack else ("", 0)
    if len(found) != 1:
        return WrittenLocator(file, line, code_in(asked, file), found)
    (location,) = found
    script, code = locations.script(location.file), code_in(asked, location.file)
    if uses := [use for use in script.uses if location.is_spelled_by(use)]:
        line = uses[0].defined_line
        code = _as_spelled(script, uses[0], location) or code
    else:
        line = script.text.count("\n", 0, max(script.text.find(location.constant), 0)) + 1
    return WrittenLocator(location.file, line, code, found)


def _as_spelled(script: Script, use: LocatorUse, location: SourceLocation) -> str:
    """Empty unless one expression spells the whole of a Playwright locator, with no constant in it."""
    links = use.found.links
    is_plain = all(
        each.form == "method" and (not each.selector or each.selector.spelled is each.selector_at)
        for each in links
    )
    if use.lookup != location.lookup or use.found.tool != "playwright" or first_inline(links) or not is_plain:
        return ""
    source = script.text.encode(errors="surrogatepass")
    return folded(source[name_start(links[0].expr) : links[-1].expr.end].decode(errors="replace"))


def new_code(old: WrittenLocator, asked: LiveLookup, new: Locator) -> str:
    style = _style(asked, old.file)
    return playwright.write(style, new).partition(".")[2] if style else asked.code_of(new)


def code_as_written(old: WrittenLocator, asked: LiveLookup, new: Locator, before: Script, text: str) -> str:
    """Where a string holds the selector, the locator becomes CSS or XPath."""
    (location,) = old.locations
    if asked.by:
        return new_code(old, asked, new)
    if location.constant:
        return code_in(replace(asked, selector=in_the_syntax_of(location.constant, new)), old.file)
    after = parse_script(text, before.language, before.path)
    added = {use.lookup for use in after.uses} - {use.lookup for use in before.uses}
    selectors = [
        each.calls[0].arguments[0]
        for each in added
        if each and [it.method for it in each.calls] == ["locator"]
    ]
    if len(added) == len(selectors) == 1:
        return code_in(replace(asked, selector=str(selectors[0])), old.file)
    return new_code(old, asked, new)


def code_in(asked: LiveLookup, file: str) -> str:
    style = _style(asked, file)
    return playwright.write_lookup(style, asked.lookup).partition(".")[2] if style else asked.code


def _style(asked: LiveLookup, file: str) -> playwright.PlaywrightStyle | None:
    """None where the look-up's own spelling, which is Python's, is the right one."""
    language = SUFFIXES.get(PurePath(file).suffix.lower(), "python")
    return None if asked.by or language == "python" else LANGUAGES[language].playwright_code
