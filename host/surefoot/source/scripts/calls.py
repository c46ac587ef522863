"""Reads members and calls as links of a locator, actions, waits and assertions."""

from collections.abc import Callable
from typing import get_args

from msgspec.structs import replace

from surefoot.dialects.conversion import strategy_named
from surefoot.model.lookup import Call, Regex
from surefoot.source.scripts import vocabulary as api
from surefoot.source.scripts.expressions import Expr, Form
from surefoot.source.scripts.links import extended, playwright_link
from surefoot.source.scripts.starts import Starts, first_name
from surefoot.source.scripts.values import (
    OBJECT,
    PAGE,
    Constant,
    Link,
    Marker,
    Scope,
    SpelledLocator,
    Value,
    token_of,
)
from surefoot.source.scripts.vocabulary import snake

_IGNORE_CASE = frozenset(("I", "IGNORECASE", "IgnoreCase", "CASE_INSENSITIVE", '"i"'))


class Reader(Starts):
    """It has a `read_` method for each form of expression."""

    read_entry, read_declare = Starts.read_other, Starts.read_assign

    def read(self, part: Expr | str) -> Value:
        if isinstance(part, str):
            self.tokens.append(part)
            return None
        return _READERS[part.form](self, part)

    def read_member(self, expr: Expr) -> Value:
        mark, effects = len(self.tokens), len(self.effects)
        source = expr.parts[0]
        owner = self.read(source)
        self.tokens += [".", expr.name]
        if isinstance(owner, Scope):
            return self.stand_for(owner.member(expr.name), mark)
        if isinstance(source, str):
            return None
        if isinstance(owner, SpelledLocator):
            return self._on_locator(owner, source, snake(expr.name), [], expr, mark, effects)
        if isinstance(owner, Marker) and owner.kind == "expectation":
            return owner
        if source.name == "AriaRole":
            return self.stand_for(Constant(expr.name.lower(), expr), mark)
        if source.name.endswith(("By", "How")) and (strategy := strategy_named(expr.name)):
            return self.stand_for(Constant(strategy, expr, is_strategy=True), mark)
        return None

    def read_call(self, expr: Expr) -> Value:
        mark, effects = len(self.tokens), len(self.effects)
        callee = expr.parts[0]
        if isinstance(callee, str) or callee.form not in ("member", "name"):
            self.consume(callee)
            self._listed(expr.parts[1:], "(", ",", ")")
            self.effects.append("call")
            return None
        name, owner, source = snake(callee.name), None, callee
        if callee.form == "member":
            owner = self.read(callee.parts[0])
            source = callee.parts[0] if isinstance(callee.parts[0], Expr) else callee
            self.tokens.append(".")
        elif expr.name:
            self.tokens.append(expr.name)
        dot = len(self.tokens) - 1
        self.tokens.append(callee.name)
        values = self._arguments(expr, name)
        if isinstance(owner, SpelledLocator):
            return self._on_locator(owner, source, name, values, expr, mark, effects)
        may_start = (
            values and source is not callee and not (isinstance(owner, Scope) and owner.has(callee.name))
        )
        if may_start and (found := self._start(owner, source, name, values, expr, mark, dot)):
            return found if isinstance(found, SpelledLocator) else None
        return self._other_call(owner, source, name, values, expr, mark)

    def _arguments(self, expr: Expr, name: str) -> list[Value]:
        """Locators among them are not yet uses: that depends on the call."""
        if len(expr.parts) == 1:
            self.tokens += ("(", ")")
            return []
        self.tokens.append("(")
        values: list[Value] = []
        title = self.title
        self.title = name if api.is_set_up(name) else ""
        for part in expr.parts[1:]:
            if values:
                self.tokens.append(",")
                if isinstance(first := values[0], Constant) and isinstance(first.value, str):
                    self.title = first.value if name != "step" else ""
            values.append(self.read(part))
        self.title = title
        self.tokens.append(")")
        return values

    def _on_locator(
        self,
        owner: SpelledLocator,
        source: Expr,
        name: str,
        values: list[Value],
        expr: Expr,
        mark: int,
        effects: int,
    ) -> Value:
        found: SpelledLocator | None = None
        if owner.tool == "playwright" and name == "describe":
            found = owner
        elif owner.tool == "playwright" and (name in api.STARTS or name in api.REFINEMENTS):
            found = extended(owner, playwright_link(name, values, expr, self.function), "playwright")
        elif name in api.SHADOW_ROOTS:
            found = extended(owner, Link((Call("shadow_root"),), "method", expr, self.function), "selenium")
        elif name.startswith("find_element"):
            found = self._find(owner, name, values, expr)
        elif name == ("page" if owner.tool == "playwright" else "parent") and not values:
            self.tokens[mark:] = [*owner.root[:-1]] or ["page"]
            return PAGE
        if found:
            # A wait on the way to the element must stay in the statement's shape.
            return self.stand_for(found, mark if len(self.effects) == effects else len(self.tokens))
        self.use(owner, source, name)
        self._use_arguments(values, expr, name)
        self.effects.append("wait" if api.is_wait(name) else "action")
        return None

    def _use_arguments(self, values: list[Value], expr: Expr, action: str) -> SpelledLocator | None:
        """Gives the first locator. A strategy and a selector side by side are one."""
        first = None
        for place, value in enumerate(values):
            at = expr.parts[place + 1]
            if isinstance(value, Constant) and value.is_strategy and place + 1 < len(values):
                value, at = self._pair(expr, values[place:], expr.parts[place + 1 :]), expr
                self._replace_pair(value)
            if isinstance(value, SpelledLocator) and isinstance(at, Expr):
                first = first or value
                if not any(use.found is value and start >= at.start for start, use in self.uses[-2:]):
                    self.use(value, at, action)
        return first

    def _replace_pair(self, found: SpelledLocator) -> None:
        link = found.links[0]
        if found.lookup and link.strategy and link.selector:
            spelled = [token_of(link.strategy.value), ",", token_of(link.selector.value)]
            for place in range(len(self.tokens) - 3, -1, -1):
                if self.tokens[place : place + 3] == spelled:
                    self.tokens[place : place + 3] = [found.lookup]
                    return

    def _other_call(
        self, owner: Value, source: Expr, name: str, values: list[Value], expr: Expr, mark: int
    ) -> Value:
        callee = expr.parts[0]
        assert isinstance(callee, Expr)
        first = values[0] if values else None
        if isinstance(owner, Marker) and owner.kind == "expectation":
            if name != "not" and owner.about:
                self.use(owner.about, _subject(source) or source, name)
            return owner if name == "not" else None
        if name in api.EXPECTATIONS and (name != "soft" or source.name == "expect"):
            self.effects.append("assertion")
            return Marker("expectation", first if isinstance(first, SpelledLocator) else None)
        if name == "@find_by":
            return self._annotation(values, expr, mark)
        if (made := self._made(owner, source, name, values, expr, mark)) is not None:
            return made
        if name in api.PRESENCE or name in api.PRESENCE_OF_ALL:
            if isinstance(first, SpelledLocator) and name in api.PRESENCE_OF_ALL:
                values = [replace(first, is_list=True)]
            return Marker("condition", self._use_arguments(values, expr, "wait_for"))
        is_wait = api.is_wait(name)
        given = self._use_arguments(values, expr, "wait_for" if is_wait else name)
        if api.is_assertion(name) or first_name(source).endswith(("Assert", "Assertions", "assert")):
            self.effects.append("assertion")
        elif is_wait:
            self.effects.append("wait")
            if name == "until":
                return first.about if isinstance(first, Marker) else given
        elif given and name == "select":
            return given
        else:
            is_condition = given and source.name in ("EC", "ec", "expected_conditions", "ExpectedConditions")
            self.effects.append("action" if given and not is_condition else "call")
        if name in api.PAGE_MAKERS:
            return PAGE
        return OBJECT if expr.name or (self.language == "python" and callee.name[:1].isupper()) else None

    def _made(
        self, owner: Value, source: Expr, name: str, values: list[Value], expr: Expr, mark: int
    ) -> Value:
        """Regular expressions, options, page objects, and what a getter of this script gives."""
        callee = expr.parts[0]
        assert isinstance(callee, Expr)
        first = values[0] if values else None
        if name in ("regex", "reg_exp") or (name == "compile" and source.name in ("re", "Pattern")):
            if isinstance(first, Constant) and isinstance(first.value, str):
                flags = self.tokens[self.tokens.index("(", mark) + 2 :]
                return Constant(Regex(first.value, not _IGNORE_CASE.isdisjoint(flags)), expr)
            return None
        if expr.name and (not name or name.endswith("options")):
            return first if isinstance(first, Scope) else None if values else Scope("record", {})
        if isinstance(owner, Scope) and owner.kind == "record" and name.startswith("set_") and values:
            return Scope("record", {**owner.names, name.removeprefix("set_"): first})
        holder = owner if source is not callee else self.holder_of(callee.name)
        known = holder.member(callee.name) if isinstance(holder, Scope) else None
        if isinstance(known, Scope) and known.kind == "class":
            self._use_arguments(values, expr, "")
            self.effects.append("call")
            return known
        if isinstance(known, SpelledLocator | Constant):
            return known if values else self.stand_for(known, mark)
        return None


def _subject(expr: Expr) -> Expr | None:
    """The `x` of `expect(x).not`."""
    while expr.form in ("member", "call") and isinstance(expr.parts[0], Expr):
        if len(expr.parts) > 1 and isinstance(expr.parts[1], Expr):
            return expr.parts[1]
        expr = expr.parts[0]
    return None


_READERS: dict[str, Callable[[Reader, Expr], Value]] = {
    form: getattr(Reader, f"read_{form}") for form in get_args(Form)
}
