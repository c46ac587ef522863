"""Puts a new locator into a script, and leaves every other byte as it is."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import unified_diff as diff_lines

from surefoot.dialects.playwright import lookup_in_words
from surefoot.errors import NotExpressible
from surefoot.model.locator import Locator
from surefoot.model.lookup import Lookup
from surefoot.source.edits.in_playwright import playwright_edits
from surefoot.source.edits.in_selenium import selenium_edits
from surefoot.source.edits.places import Edit, Place, quoted_like
from surefoot.source.scripts import LocatorUse, Script, parse_script, strings_in
from surefoot.source.scripts.values import Link

_PICKS = ("nth", "filter")


def rewrite(script: Script, old: Lookup, new: Locator) -> str:
    """The whole new text. Raises NotExpressible if `new` cannot stand where `old` is spelled."""
    source = script.text.encode(errors="surrogatepass")
    spellings = _spellings(script, old)
    if not spellings:
        raise NotExpressible(f"{lookup_in_words(old)} is not spelled in {script.path or 'the script'}.")
    _refuse_shared_list(script, old, spellings)
    edits_for = playwright_edits if old.tool == "playwright" else selenium_edits
    chosen: set[Edit] = set()
    for links in spellings:
        for edits in edits_for(Place(script, source, links), new):
            if chosen.issuperset(edits) or _changes_nothing_else(script, _applied(source, edits), old):
                chosen.update(edits)
                break
        else:
            raise NotExpressible("The locator cannot be changed without changing what other lines do.")
    text = _applied(source, chosen)
    if len(spellings) > 1 and not _changes_nothing_else(script, text, old):
        raise NotExpressible("The locator is spelled in places that overlap. Change it by hand.")
    return text


def rewrite_link(script: Script, old: Lookup, new: Locator, receiver: str = "") -> str:
    """For one link, in every chain that has it, even if the rest of the chain is computed.

    `rewrite` vouches only for chains that it can read whole. Here the caller must have seen `new` work
    in that chain. `receiver` is Playwright's class that the link is called on.
    """
    source = script.text.encode(errors="surrogatepass")
    links = (link for use in script.uses for link in use.found.links if link.calls == old.calls)
    places = [Place(script, source, (link,), receiver) for link in links]
    if receiver not in ("", "Page") and len({place.links[0].expr.end for place in places}) > 1:
        raise NotExpressible("It is a link of several locators in this file. Change it by hand.")
    edits_for = playwright_edits if old.tool == "playwright" else selenium_edits
    text = _applied(source, {edit for place in places for edit in next(edits_for(place, new))})
    before, after = (
        Counter(link.calls for use in each.uses for link in use.found.links)
        for each in (script, parse_script(text, script.language, script.path))
    )
    if {*(before - after)} != {old.calls}:
        raise NotExpressible("Another locator is built from the same constant.")
    return text


def rewrite_string(script: Script, old: str, new: str) -> str:
    """For a selector that the script holds as a bare string."""
    found = strings_in(script, old)
    if len(found) != 1:
        raise NotExpressible(
            f"It is spelled {len(found)} times in {script.path.name if script.path else 'the script'}."
        )
    source, (at,) = script.text.encode(errors="surrogatepass"), found
    spelled = source[at.start : at.end].decode(errors="replace")
    return _applied(source, [Edit(at.start, at.end, quoted_like([spelled], script, new, is_selector=True))])


def unified_diff(path_label: str, before: str, after: str) -> str:
    """For `git apply`, which ends a line at LF and nowhere else."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    lines = diff_lines(old, new, _header(f"a/{path_label}"), _header(f"b/{path_label}"))
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _header(path: str) -> str:
    if not re.search(r'[\x00-\x1f"\\]', path):
        return f"{path}\t" if " " in path else path
    return '"' + re.sub(r'[\x00-\x1f"\\]', lambda found: f"\\{ord(found[0]):03o}", path) + '"'


def _spellings(script: Script, old: Lookup) -> list[tuple[Link, ...]]:
    """Whole locators; or else, where a message names only a part of a chain, that part."""
    runs = [use.found.links for use in script.uses if use.lookup == old]
    if not runs:
        runs = [run for use in script.uses for run in _runs_in(use, old)]
    return list({(id(run[-1].expr), id(run[-1].selector_at)): run for run in runs}.values())


def _runs_in(use: LocatorUse, old: Lookup) -> Iterator[tuple[Link, ...]]:
    links = use.found.links if use.found.tool == old.tool else ()
    for start in range(len(links) if old.tool == "selenium" else 1):
        for end in range(start + 1, len(links) + 1):
            run = links[start:end]
            if all(link.calls for link in run) and sum((link.calls for link in run), ()) == old.calls:
                yield run


def _refuse_shared_list(script: Script, old: Lookup, spellings: list[tuple[Link, ...]]) -> None:
    """`rows.first` works where `rows` is ambiguous, and would find something else once `rows` is changed."""
    if not any(use.lookup == old and use.action for use in script.uses):
        return
    ends = {id(links[-1]) for links in spellings}
    for use in script.uses:
        for link, following in zip(use.found.links, use.found.links[1:], strict=False):
            if id(link) in ends and following.calls and following.calls[0].method in _PICKS:
                raise NotExpressible(f"Line {use.line} picks from this locator's matches. Change it by hand.")


def _applied(source: bytes, edits: Iterable[Edit]) -> str:
    for edit in sorted(edits, reverse=True):
        source = source[: edit.start] + edit.text.encode() + source[edit.end :]
    return source.decode(errors="surrogatepass")


def _changes_nothing_else(script: Script, text: str, old: Lookup) -> bool:
    after = parse_script(text, script.language, script.path)
    if after.syntax_error_line and not script.syntax_error_line:
        return False
    others = Counter(use.lookup for use in script.uses if use.lookup != old and not _builds_on(use, old))
    is_rest_kept = not others - Counter(use.lookup for use in after.uses)
    return is_rest_kept and _frames(script) == _frames(after)


def _builds_on(use: LocatorUse, old: Lookup) -> bool:
    """It searches inside the old locator, and so is broken with it. Picking from its matches may work."""
    following = use.lookup.calls[len(old.calls) :] if use.lookup else ()
    picks = bool(following) and following[0].method in _PICKS
    shares_constant = any(
        link.selector and link.selector.spelled is not link.selector_at for link in use.found.links[:1]
    )
    return any(_runs_in(use, old)) and not (picks and shares_constant)


def _frames(script: Script) -> list[list[str | None]]:
    """What each statement does apart from its locators."""
    return [
        [token if isinstance(token, str) else None for token in statement.shape]
        for statement in script.statements
        if statement.kind != "binding"
    ]
