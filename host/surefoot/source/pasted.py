"""Reads what people paste, a selector or a few lines of Playwright or Selenium code, as one look-up."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent

from msgspec import Struct

from surefoot.chains.chain import RankedLocator
from surefoot.chains.lookups import rank_lookup
from surefoot.chains.ranking import rank_selector
from surefoot.dialects.conversion import selenium_lookup
from surefoot.dialects.css import attribute_test
from surefoot.dialects.playwright_selectors import as_getter, playwright_lookup
from surefoot.dialects.syntax import is_xpath_to_playwright, split_syntax
from surefoot.errors import InputError
from surefoot.model.lookup import CONTENT_FRAME, Call, Lookup, Regex, Tool
from surefoot.model.settings import Settings
from surefoot.source.scripts import LocatorUse, Script, Statement, parse_script
from surefoot.source.scripts.languages import Language
from surefoot.source.scripts.vocabulary import is_page_name, is_usual_root, snake

_STRING = r"""\\.|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_FENCED = re.compile(r"```\w*\n(.*)```|`+([^`]*)`+", re.DOTALL)
_CURLY_QUOTED = re.compile(
    rf"{_STRING}|(?P<before>(?:^|[(=,:\[])\s*)"
    r"(?:\u201c(?P<double>.*?)\u201d(?=\s*(?:$|[),\]}>;]))|\u2018(?P<single>.*?)\u2019(?!\w))"
)
_START = r"(?:get_?by\w+|(?:frame_?)?locator|(?P<selenium>find_?elements?\w*))\("
_CODE = re.compile(rf"(?i:\b{_START}|\b(?:page|driver)\.[\w$]+\()|\bBy\.\w|@FindBy\b")
_BARE_START = re.compile(rf"{_STRING}|(?P<start>^\.|(?<![\w.]))(?={_START})", re.IGNORECASE)
_NOT_PYTHON = re.compile(r"etBy|indElement|rameLocator|^(?:const|let|var) ")
_PLAYWRIGHT_CSS = re.compile(r":(?:visible\b|(?:has-)?text[\w-]*\()")
_INDEX = re.compile(r"(?:\.all\(\)\)?)?(?:\[|\.get\()(?:(-?\d{1,9})[\])])?")
_HANDLE_SEARCH = re.compile(r"\)*\.(?:\$|query_?selector|wait_?for_?selector)", re.IGNORECASE)
# `Regex` keeps only the flag that ignores case.
_OTHER_FLAGS = re.compile(
    r"\bre\.(?:[MSX]|DOTALL|MULTILINE|VERBOSE)\b|Pattern\.(?:DOTALL|MULTILINE)|RegexOptions\.\w+line"
    r"""|/[gi]*[msuvy]+[gi]*\s*(?:$|[,)}\]>"'])|RegExp\(.*,\s*["'][gi]*[msuvy]"""
)
_SWITCHES = ("frame", "frame_to_be_available_and_switch_to_it")
_NUMBERED_FRAME = "(/html/body//iframe|/html/frameset//frame)[{}]"


class Pasted(Struct, frozen=True):
    text: str
    lookup: Lookup
    is_plain: bool
    """It is CSS or XPath and no more, which either tool can run."""

    def ranked(self, settings: Settings, matches: int | None = None) -> RankedLocator:
        """Raises InputError if it is not valid."""
        if self.is_plain:
            return rank_selector(self.text, settings, matches)
        if ranked := rank_lookup(self.lookup, settings, matches):
            return ranked
        raise InputError("Surefoot does not know this selector engine. Use CSS, XPath, text= or role=.")


def read_pasted(pasted: str, tool: Tool = "playwright") -> Pasted:
    """Plain CSS and XPath are taken as `tool`'s. Raises InputError."""
    text = _unwrapped(pasted)
    is_code = _CODE.search(_unquoted(text))
    try:
        lookup = _from_code(text) if is_code else _from_selector(text)
    except RecursionError:
        raise InputError("This is nested too deeply to be read.") from None
    if _has_pattern(lookup) and _OTHER_FLAGS.search(text):
        raise InputError("Of a regular expression's flags, Surefoot reads only the one that ignores case.")
    if not is_code and _is_plain(text, lookup):
        return Pasted(text, Lookup(tool, lookup.calls), is_plain=True)
    return Pasted(text, lookup, is_plain=False)


def _unquoted(text: str) -> str:
    return re.sub(_STRING, "", text)


def _unwrapped(pasted: str) -> str:
    """Without what a chat adds: backticks, and curly quotes where quoting starts and ends."""
    fenced = _FENCED.fullmatch(pasted.strip())
    text = dedent((fenced[1] or fenced[2] or "") if fenced else pasted)
    # A space at the end may belong to a CSS escape.
    return _straightened(text.lstrip() if text.endswith("\\ ") else text.strip())


def _straightened(text: str) -> str:
    def straight(found: re.Match[str]) -> str:
        if found["before"] is None:
            return found[0]
        quote, inside = ("'", found["single"]) if found["double"] is None else ('"', found["double"])
        return found["before"] + quote + _straightened(inside) + quote

    return _CURLY_QUOTED.sub(straight, text)


def _from_selector(selector: str) -> Lookup:
    is_bare_xpath = split_syntax(selector)[0] == "xpath" and not is_xpath_to_playwright(selector)
    return playwright_lookup(f"xpath={selector}" if is_bare_xpath else selector)


def _is_plain(selector: str, lookup: Lookup) -> bool:
    syntax, body = split_syntax(selector)
    return selenium_lookup(syntax, body).calls == lookup.calls and not _PLAYWRIGHT_CSS.search(_unquoted(body))


def _from_code(text: str) -> Lookup:
    def rooted(found: re.Match[str]) -> str:
        return found[0] if found["start"] is None else "driver." if found["selenium"] else "page."

    code = _BARE_START.sub(rooted, text.removesuffix(","))
    readable = None
    for script in _readings(code):
        if script.uses and all(use.lookup for use in script.uses):
            return _only_lookup(script)
        readable = readable if readable and readable.uses else script
    if not readable:
        raise InputError(
            "This does not read as Python, JavaScript, Java or C#. Check its quotes and brackets."
        )
    if not readable.uses:
        raise InputError("There is no Playwright or Selenium locator in this code.")
    raise InputError("This locator has a part that is computed at run time. Write its value in its place.")


def _readings(code: str) -> Iterator[Script]:
    """Much code parses in several languages, which read its escapes differently."""
    languages: list[Language] = ["typescript", "java", "csharp"]
    languages.insert(len(languages) if _NOT_PYTHON.search(code) else 0, "python")
    for language in languages:
        whole = f"({code})" if code.startswith("By.") and language == "python" else code
        script = parse_script(whole if language == "python" or code.endswith(";") else f"{code}\n;", language)
        if script.syntax_error_line is None:
            yield script


def _only_lookup(script: Script) -> Lookup:
    """The last locator. The others must be steps on the way to it."""
    use = script.uses[-1]
    assert use.lookup
    for each in script.uses:
        _check_start(each)
    frames: list[tuple[Call, ...]] = []
    entered: list[tuple[Call, ...]] = []
    switched_to: set[tuple[Call, ...]] = set()
    for statement in script.statements:
        after = _frames_after(statement, frames)
        if use.lookup in statement.shape:
            entered = frames
        frames = after
        switched_to.update(frames)
    others = {each.lookup for each in script.uses if each.lookup and each.lookup.calls not in switched_to}
    if not all(_is_part(each, use.lookup) for each in others):
        raise InputError("This code has several locators. Give one at a time.")
    way_in = (call for frame in entered for call in (*frame, CONTENT_FRAME))
    return Lookup(use.lookup.tool, (*way_in, *_indexed(script, use)))


def _check_start(use: LocatorUse) -> None:
    """A locator inside an unknown element has another count than the same one on the page."""
    start = "".join(map(str, use.found.root[:-1]))
    name = start.rpartition(".")[2]
    if start and not (is_usual_root(name) or (is_page_name(name) and "frame" not in name.lower())):
        raise InputError(
            f"This looks inside {start}, and Surefoot cannot tell what that is. "
            "Add the line that defines it, or start from page or driver."
        )
    for link in use.found.links:
        # The reader joins the calls of `a.locator(b.first)`, which Playwright runs inside each `a` in turn.
        if not link.selector and any(each.method in ("nth", "and_", "or_") for each in link.calls[1:]):
            raise InputError(
                "Surefoot cannot count such a locator inside locator(). Chain the calls instead."
            )


def _indexed(script: Script, use: LocatorUse) -> tuple[Call, ...]:
    """Its calls, and the place in `find_elements(...)[2]`, which the reader passes over."""
    assert use.lookup
    source = script.text.encode(errors="surrogatepass")
    last = use.found.links[-1]
    rest = source[(last.found_by or last.expr).end :].decode(errors="replace")
    if _HANDLE_SEARCH.match(rest):
        raise InputError("Surefoot cannot count a search inside an element handle. Use locator().")
    if not (index := _INDEX.match(rest)):
        return use.lookup.calls
    if not index[1] or use.action in _SWITCHES or _INDEX.match(rest, index.end()):
        raise InputError("Surefoot cannot tell which of the matches is meant. Write the index as a number.")
    return (*use.lookup.calls, Call("nth", (int(index[1]),)))


def _frames_after(statement: Statement, frames: list[tuple[Call, ...]]) -> list[tuple[Call, ...]]:
    """Follows Selenium's `switch_to`."""
    names = [snake(token) if isinstance(token, str) else "" for token in statement.shape]
    if "default_content" in names:
        return []
    if "parent_frame" in names:
        return frames[:-1]
    for place, name in enumerate(names):
        if name in _SWITCHES and (name != "frame" or "switch_to" in names[:place]):
            return [*frames, _frame_named(statement.shape[place + 2 :])]
    return frames


def _frame_named(argument: Sequence[str | Lookup]) -> tuple[Call, ...]:
    match argument:
        case [Lookup(calls=calls), ")", *_]:
            return calls
        case [str(number), ")", *_] if number.isdecimal():
            return selenium_lookup("xpath", _NUMBERED_FRAME.format(int(number) + 1)).calls
        case [str(quoted), ")", *_] if quoted.startswith('"'):
            tests = ", ".join(attribute_test(test, quoted[1:-1]) for test in ("id=", "name="))
            return selenium_lookup("css", f":is(iframe, frame):is({tests})").calls
    raise InputError("Surefoot cannot tell which frame this switches to. Give its locator, name or number.")


def _inner_lookups(lookup: Lookup) -> list[Lookup]:
    return [each for call in lookup.calls for each in call.values if isinstance(each, Lookup)]


def _is_part(part: Lookup, whole: Lookup) -> bool:
    starts = range(len(whole.calls))
    is_stretch = any(whole.calls[start : start + len(part.calls)] == part.calls for start in starts)
    return is_stretch or any(_is_part(part, each) for each in _inner_lookups(whole))


def _has_pattern(lookup: Lookup) -> bool:
    values = (each for call in lookup.calls for each in as_getter(call).values)
    return any(isinstance(each, Regex) for each in values) or any(map(_has_pattern, _inner_lookups(lookup)))
