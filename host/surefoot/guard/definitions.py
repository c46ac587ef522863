"""Compares two scripts' definitions and imports, which other files may use too."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from surefoot.guard.alignment import Pair
from surefoot.guard.statements import ComparedStatement, running
from surefoot.guard.substitutions import holds
from surefoot.model.lookup import Lookup, Regex
from surefoot.source.failures.blame import starts_of
from surefoot.source.scripts import LocatorUse
from surefoot.source.scripts.values import Token, token_of

_IMPORT_WORDS = ("import", "from", "as", "type", "default")


def changed_definitions(
    old: Sequence[ComparedStatement],
    new: Sequence[ComparedStatement],
    failing: Collection[Lookup],
    uses: Sequence[LocatorUse],
) -> Iterator[Pair]:
    """Those that differ or are gone, unless they only spell a part of a failing locator."""
    unclaimed: dict[tuple[str, str], list[ComparedStatement]] = defaultdict(list)
    for step in reversed(new):
        if step.defines:
            unclaimed[step.statement.function, step.defines].append(step)
    parts = set(_parts_of(failing, uses))
    used: set[Lookup] = set()
    for step in (each for each in old if each.defines):
        if same := unclaimed[step.statement.function, step.defines]:
            after = same.pop()
            differences = (a != b and a not in parts for a, b in zip(step.tokens, after.tokens, strict=True))
            if len(step.tokens) != len(after.tokens) or step.timeouts != after.timeouts or any(differences):
                yield step, after
            continue
        used = used or {start for user in running(old) for each in user.lookups for start in starts_of(each)}
        is_free = (
            step.is_local or step.tokens[-1] in parts or any(holds(each, failing) for each in step.lookups)
        )
        # A look-up that nothing uses is a step of its own: Selenium fails if it finds nothing.
        if not (is_free and used.issuperset(step.lookups)):
            yield step, None


def _parts_of(failing: Collection[Lookup], uses: Sequence[LocatorUse]) -> Iterator[Token]:
    """The shorter chains that they start with, and the text that they are made from."""
    for lookup in failing:
        yield from starts_of(lookup)[:-1]
        for call in lookup.calls:
            yield from (token_of(each) for each in call.values if isinstance(each, str | Regex))
    for use in uses:
        if use.lookup in failing:
            yield from (token_of(link.selector.value) for link in use.found.links if link.selector)


def rebinding_imports(old: Sequence[ComparedStatement], new: Sequence[ComparedStatement]) -> Iterator[Pair]:
    """Those that take a name from another place than before, as `expect` from a fake."""
    sources = {name: source for _, source, names in _imports(old) for name in names}
    known = {step.tokens for step, _, _ in _imports(old)}
    for step, source, names in _imports(new):
        if step.tokens not in known and any(sources.get(name, source) != source for name in names):
            yield None, step


def _imports(steps: Sequence[ComparedStatement]) -> Iterator[tuple[ComparedStatement, list[str], list[str]]]:
    for step in steps:
        if step.statement.kind == "import":
            words = [str(each) for each in step.tokens]
            if "from" in words and "import" in words:
                cut = max(words.index("from"), words.index("import"))
                source, names = (
                    (words[:cut], words[cut:]) if words[0] == "from" else (words[cut:], words[:cut])
                )
            else:
                source, names = words[:-1], words[-1:]
            yield step, source, [name for name in names if name.isidentifier() and name not in _IMPORT_WORDS]
