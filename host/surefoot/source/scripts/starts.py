"""Recognises where a locator starts: a page, a driver, `By` or `@FindBy`."""

from msgspec.structs import replace

from surefoot.dialects.conversion import strategy_named
from surefoot.source.scripts import vocabulary as api
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.links import extended, playwright_link, selenium_link
from surefoot.source.scripts.operands import Operands
from surefoot.source.scripts.values import (
    OBJECT,
    PAGE,
    Constant,
    Items,
    Link,
    Scope,
    SpelledLocator,
    Token,
    Value,
)


class Starts(Operands):
    def _root(self, mark: int, dot: int) -> tuple[Token, ...]:
        tokens = self.tokens[mark:dot]
        is_usual = (tokens[0] in api.SELVES and len(tokens) == 3) or len(tokens) == 1
        return () if is_usual and api.is_usual_root(str(tokens[-1])) else (*tokens, ".")

    def _start(
        self, owner: Value, source: Expr, name: str, values: list[Value], expr: Expr, mark: int, dot: int
    ) -> Value:
        """A locator that starts at a page or driver, or OBJECT for a shorthand that acts at once."""
        if name in api.STARTS and values:
            if first_name(source) in api.OTHER_LIBRARIES or not self.may_be_playwright:
                return None
            link = playwright_link(name, values, expr, self.function)
            root = self._root(mark, dot)
            return self.stand_for(extended(None, link, "playwright", root), mark)
        if name.startswith("find_element") and (found := self._find(None, name, values, expr)):
            return self.stand_for(replace(found, root=self._root(mark, dot)), mark)
        if source.name.endswith("By") and len(values) == 1 and (strategy := strategy_named(name)):
            by = (Constant(strategy, expr), None)
            link = selenium_link("by", expr, self.function, by, (values[0], expr.parts[1]))
            return self.stand_for(extended(None, link, "selenium"), mark)
        is_page = owner is PAGE or (not owner and api.is_page_name(source.name))
        if name in api.SHORTHANDS and is_page and self.may_be_playwright:
            if isinstance(named := values[0], Scope) and "selector" in named.names:
                return self._named_shorthand(name, named.names["selector"], expr, mark, dot)
            plain = [each for each in values if not isinstance(each, Scope)]
            is_enough = len(values) >= api.SHORTHANDS[name]
            if plain and is_enough and not isinstance(plain[0], SpelledLocator):
                return self._shorthand(name, values, expr, mark, dot)
        return None

    def _shorthand(self, name: str, values: list[Value], expr: Expr, mark: int, dot: int) -> Value:
        action, root = api.SHORTHAND_ACTIONS.get(name, name), self._root(mark, dot)
        targets = []
        for value, at in zip(values[: 2 if name == "drag_and_drop" else 1], expr.parts[1:], strict=False):
            targets.append(self._target(value, at, expr, root))
            self.use(targets[-1], expr, action)
        self.effects.append("wait" if action == "wait_for" else "action")
        if lookups := [each.lookup for each in targets if each.lookup and targets[0].lookup]:
            method = self.tokens[dot + 1]
            if action == "wait_for":
                method = str(method).replace("_selector", "").replace("Selector", "")
            rest = self.tokens[dot + 4 :]
            rest = rest[1:] if rest[0] == "," else rest
            arguments = [*lookups[1:], *rest[len(lookups) - 1 :]]
            self.tokens[mark:] = [*root, lookups[0], ".", method, "(", *arguments]
        return targets[0] if name in api.HANDLES else OBJECT

    def _named_shorthand(self, name: str, selector: Value, expr: Expr, mark: int, dot: int) -> Value:
        """`page.click(selector="a")`"""
        entries = expr.parts[1].parts if isinstance(expr.parts[1], Expr) else []
        at = next(each.parts[0] for each in entries if isinstance(each, Expr) and each.name == "selector")
        found = self._target(selector, at, expr, self._root(mark, dot))
        self.use(found, expr, api.SHORTHAND_ACTIONS.get(name, name))
        self.effects.append("action")
        if found.lookup:
            self.tokens[self.tokens.index("selector", dot) + 2] = found.lookup
        return OBJECT

    def _target(
        self, selector: Value, at: Expr | str, shorthand: Expr, root: tuple[Token, ...]
    ) -> SpelledLocator:
        link = playwright_link("locator", [selector], shorthand, self.function)
        link = replace(link, form="shorthand", selector_at=at if isinstance(at, Expr) else None)
        return extended(None, link, "playwright", root)

    def _find(
        self, before: SpelledLocator | None, name: str, values: list[Value], expr: Expr
    ) -> SpelledLocator | None:
        method, _, suffix = name.partition("_by_")
        if method not in api.FINDS or not values:
            return None
        parts = expr.parts[1:]
        if isinstance(named := values[-1], Scope) and isinstance(record := parts[-1], Expr):
            entries = {each.name: each.parts[0] for each in record.parts if isinstance(each, Expr)}
            keys = [key for key in ("by", "value") if key in named.names and key in entries]
            values = [*values[:-1], *(named.names[key] for key in keys)]
            parts = [*parts[:-1], *(entries[key] for key in keys)]
        match values:
            case [selector] if suffix:
                by = (Constant(suffix, expr), None)
                links = [selenium_link("find_by_suffix", expr, self.function, by, (selector, parts[0]))]
            case [SpelledLocator(tool="selenium") as given]:
                links = list(given.links)
            case [Items([Constant() as how, Constant() as what])]:
                links = list(self._pair(expr, [how, what], [how.spelled, what.spelled]).links)
            case [_, _]:
                links = list(self._pair(expr, values, parts).links)
            case _:
                links = [Link((), "pair", expr, self.function)]
        for link in links:
            before = extended(before, replace(link, found_by=expr), "selenium")
        assert before
        return replace(before, is_list=True) if method == "find_elements" else before

    def _annotation(self, values: list[Value], expr: Expr, mark: int) -> Value:
        match values, expr.parts[1:]:
            case [Scope(names=names)], [Expr(parts=entries)]:
                at = {each.name: each.parts[0] for each in entries if isinstance(each, Expr) and each.parts}
                key = "using" if "using" in at else next(iter(at), "")
                by = (names.get("how"), at.get("how")) if key == "using" else (Constant(key, expr), None)
                link = selenium_link("annotation", expr, self.function, by, (names.get(key), at.get(key)))
                self.annotated = extended(None, link, "selenium")
                self.effects.append("binding" if link.calls else "call")
                return self.stand_for(self.annotated, mark)
        return None


def first_name(expr: Expr) -> str:
    while expr.form in ("member", "call") and isinstance(expr.parts[0], Expr):
        expr = expr.parts[0]
    return expr.name
