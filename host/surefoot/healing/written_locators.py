"""Where a look-up is written, and how the language of that file spells it and its replacement."""

from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from surefoot.dialects import playwright
from surefoot.healing.results import LiveLookup
from surefoot.healing.source_locations import SourceLocation, SourceLocations, in_the_syntax_of
from surefoot.model.locator import Locator
from surefoot.source.scripts import Script, parse_script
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
        return WrittenLocator(file, line, _code_of(asked, file), found)
    (location,) = found
    script, code = locations.script(location.file), _code_of(asked, location.file)
    if uses := [use for use in script.uses if location.is_spelled_by(use)]:
        line = uses[0].defined_line
        if (
            "re.compile(" in code and script.language != "python"
        ):  # The dialects write only Python's patterns.
            spelled = uses[0].found.links[-1].expr
            code = script.text.encode(errors="surrogatepass")[spelled.start : spelled.end].decode(
                errors="replace"
            )
    else:
        line = script.text.count("\n", 0, max(script.text.find(location.constant), 0)) + 1
    return WrittenLocator(location.file, line, code, found)


def new_code(old: WrittenLocator, asked: LiveLookup, new: Locator) -> str:
    style = _style(asked, old.file)
    return playwright.write(style, new).partition(".")[2] if style else asked.code_of(new)


def code_as_written(old: WrittenLocator, asked: LiveLookup, new: Locator, before: Script, text: str) -> str:
    """Where a string holds the selector, the locator becomes CSS or XPath."""
    (location,) = old.locations
    if asked.by:
        return new_code(old, asked, new)
    if location.constant:
        return _code_of(replace(asked, selector=in_the_syntax_of(location.constant, new)), old.file)
    after = parse_script(text, before.language, before.path)
    added = {use.lookup for use in after.uses} - {use.lookup for use in before.uses}
    selectors = [
        each.calls[0].arguments[0]
        for each in added
        if each and [it.method for it in each.calls] == ["locator"]
    ]
    if len(added) == len(selectors) == 1:
        return _code_of(replace(asked, selector=str(selectors[0])), old.file)
    return new_code(old, asked, new)


def _code_of(asked: LiveLookup, file: str) -> str:
    style = _style(asked, file)
    return playwright.write_lookup(style, asked.lookup).partition(".")[2] if style else asked.code


def _style(asked: LiveLookup, file: str) -> playwright.PlaywrightStyle | None:
    """None where the look-up's own spelling, which is Python's, is the right one."""
    language = SUFFIXES.get(PurePath(file).suffix.lower(), "python")
    return None if asked.by or language == "python" else LANGUAGES[language].playwright_code
