"""What expressions mean: Playwright's and Selenium's calls, and the values that go into them."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from surefoot.repair.lookups import strategy_named
from surefoot.repair.model import Call, Pattern
from surefoot.repair.scripts import vocabulary as api
from surefoot.repair.scripts.expressions import Expr
from surefoot.repair.scripts.links import extended, playwright_link, selenium_link
from surefoot.repair.scripts.reading import Reading
from surefoot.repair.scripts.values import (
    OBJECT,
    PAGE,
    Constant,
    Found,
    Items,
    Link,
    Mark,
    Scope,
    Token,
    Value,
    token_of,
)
from surefoot.repair.scripts.vocabulary import snake

_IGNORE_CASE = frozenset(("I", "IGNORECASE", "IgnoreCase", "CASE_INSENSITIVE", '"i"'))
_UNMISTAKABLE_STRATEGIES = ("css selector", "link text", "partial link text", "class name", "tag name")


class Reader(Reading):
    def read(self, part: Expr | str) -> Value:
        if isinstance(part, str):
            self.tokens.append(part)
            return None
        return _READERS[part.form](self, part)

    def read_literal(self, expr: Expr) -> Value:
        assert expr.value is not None
        self.tokens.append(token_of(expr.value) + expr.name)
        return Constant(expr.value, expr)

    def read_join(self, expr: Expr) -> Value:
        mark = len(self.tokens)
        values = self._listed(expr.parts, "(", "+", ")")
        known = [each.value for each in values if isinstance(each, Constant)]
        if len(known) < len(values) or any(type(each) not in (str, int) for each in known):
            return None
        numbers = [each for each in known if isinstance(each, int)]
        is_sum = len(numbers) == len(known)
        return self.stand_for(Constant(sum(numbers) if is_sum else "".join(map(str, known)), expr), mark)

    def read_through(self, expr: Expr) -> Value:
        for part in expr.parts[:-1]:
            self.read(part)
        return self.read(expr.parts[-1])

    def read_tuple(self, expr: Expr) -> Value:
        mark = len(self.tokens)
        values = self._listed(expr.parts, expr.name[0], ",", expr.name[1])
        match values:
            case [Constant() as by, _] if by.is_strategy or by.value in _UNMISTAKABLE_STRATEGIES:
                return self.stand_for(self._pair(expr, values, expr.parts), mark)
        return Items(values)

    def read_record(self, expr: Expr) -> Value:
        record = Scope("record", {})
        self.tokens.append("{")
        for part in expr.parts:
            if isinstance(part, Expr) and part.form == "entry":
                self.tokens += [part.name, ":"]
                is_filter = snake(part.name) in ("has", "has_not")
                record.names[part.name] = (self.read if is_filter else self.consume)(part.parts[0])
            else:
                record.is_complete = False
                self.consume(part)
        self.tokens.append("}")
        return record

    def read_index(self, expr: Expr) -> Value:
        mark = len(self.tokens)
        owner = self.consume(expr.parts[0])
        match owner, self._listed(expr.parts[1:], "[", ",", "]"):
            case Scope() as record, [Constant(value=str(key))]:
                return self.stand_for(record.member(key), mark)
        return None

    def read_member(self, expr: Expr) -> Value:
        mark, effects = len(self.tokens), len(self.effects)
        source = expr.parts[0]
        owner = self.read(source)
        self.tokens += [".", expr.name]
        if isinstance(owner, Scope):
            return self.stand_for(owner.member(expr.name), mark)
        if isinstance(source, str):
            return None
        if isinstance(owner, Found):
            return self._on_locator(owner, source, snake(expr.name), [], expr, mark, effects)
        if isinstance(owner, Mark) and owner.kind == "expectation":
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
        if isinstance(owner, Found):
            return self._on_locator(owner, source, name, values, expr, mark, effects)
        if source is not callee and not (isinstance(owner, Scope) and owner.has(callee.name)):
            if found := self._start(owner, source, name, values, expr, mark, dot):
                return found if isinstance(found, Found) else None
        return self._other_call(owner, source, name, values, expr, mark)

    def _listed(self, parts: Sequence[Expr | str], opening: str, sign: str, closing: str) -> list[Value]:
        self.tokens.append(opening)
        values = []
        for part in parts:
            if values:
                self.tokens.append(sign)
            values.append(self.consume(part))
        self.tokens.append(closing)
        return values

    def _arguments(self, expr: Expr, name: str) -> list[Value]:
        """Locators among them are not yet uses: that depends on the call."""
        self.tokens.append("(")
        values: list[Value] = []
        title = self.title
        self.title = name if api.SET_UP.fullmatch(name) else ""
        for part in expr.parts[1:]:
            if values:
                self.tokens.append(",")
                if isinstance(first := values[0], Constant) and isinstance(first.value, str):
                    self.title = first.value if name != "step" else ""
            values.append(self.read(part))
        self.title = title
        self.tokens.append(")")
        return values

    def _root(self, mark: int, dot: int) -> tuple[Token, ...]:
        tokens = self.tokens[mark:dot]
        is_usual = (tokens[0] in api.SELVES and len(tokens) == 3) or len(tokens) == 1
        return () if is_usual and api.USUAL_ROOT.fullmatch(str(tokens[-1])) else (*tokens, ".")

    def _start(
        self, owner: Value, source: Expr, name: str, values: list[Value], expr: Expr, mark: int, dot: int
    ) -> Value:
        """A locator that starts at a page or driver, or OBJECT for a shorthand that acts at once."""
        if name in api.STARTS and values:
            if _first_name(source) in api.OTHER_LIBRARIES:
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
        if name in api.SHORTHANDS and (owner is PAGE or (not owner and api.PAGE_NAME.fullmatch(source.name))):
            plain = [each for each in values if not isinstance(each, Scope)]
            is_enough = len(values) >= api.SHORTHANDS[name]
            if plain and is_enough and not isinstance(plain[0], Found):
                return self._shorthand(source, name, values, expr, mark, dot)
        return None

    def _shorthand(
        self, source: Expr, name: str, values: list[Value], expr: Expr, mark: int, dot: int
    ) -> Value:
        action, root = api.SHORTHAND_ACTIONS.get(name, name), self._root(mark, dot)
        targets = []
        for value, at in zip(values[: 2 if name == "drag_and_drop" else 1], expr.parts[1:], strict=False):
            link = playwright_link("locator", [value], expr, self.function)
            link = replace(link, form="shorthand", selector_at=at if isinstance(at, Expr) else None)
            targets.append(extended(None, link, "playwright", root))
            self.use(targets[-1], expr, action)
        self.effects.append("wait" if action == "wait_for" else "action")
        if lookups := [each.lookup for each in targets if each.lookup and targets[0].lookup]:
            method = self.tokens[dot + 1]
            if action == "wait_for":
                method = str(method).replace("_selector", "").replace("Selector", "")
            rest = self.tokens[dot + 4 :]
            rest = rest[1:] if rest[0] == "," else rest
            self.tokens[mark:] = [
                *root,
                lookups[0],
                ".",
                method,
                "(",
                *lookups[1:],
                *rest[len(lookups) - 1 :],
            ]
        return targets[0] if name in api.HANDLES else OBJECT

    def _pair(self, expr: Expr, values: Sequence[Value], parts: Sequence[Expr | str]) -> Found:
        link = selenium_link("pair", expr, self.function, (values[0], parts[0]), (values[1], parts[1]))
        return extended(None, link, "selenium")

    def _find(self, before: Found | None, name: str, values: list[Value], expr: Expr) -> Found | None:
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
            case [Found(tool="selenium") as given]:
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

    def _on_locator(
        self, owner: Found, source: Expr, name: str, values: list[Value], expr: Expr, mark: int, effects: int
    ) -> Value:
        found: Found | None = None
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
        self.effects.append("wait" if api.WAIT.fullmatch(name) else "action")
        return None

    def _use_arguments(self, values: list[Value], expr: Expr, action: str) -> Found | None:
        """Gives the first locator. A strategy and a selector side by side are one."""
        first = None
        for place, value in enumerate(values):
            at = expr.parts[place + 1]
            if isinstance(value, Constant) and value.is_strategy and place + 1 < len(values):
                value, at = self._pair(expr, values[place:], expr.parts[place + 1 :]), expr
                self._replace_pair(value)
            if isinstance(value, Found) and isinstance(at, Expr):
                first = first or value
                if not any(use.found is value and start >= at.start for start, use in self.uses[-2:]):
                    self.use(value, at, action)
        return first

    def _replace_pair(self, found: Found) -> None:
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
        if isinstance(owner, Mark) and owner.kind == "expectation":
            if name != "not" and owner.about:
                self.use(owner.about, _subject(source) or source, name)
            return owner if name == "not" else None
        if name in api.EXPECTATIONS and (name != "soft" or source.name == "expect"):
            self.effects.append("assertion")
            return Mark("expectation", first if isinstance(first, Found) else None)
        if name == "@find_by":
            return self._annotation(values, expr, mark)
        if (made := self._made(owner, source, name, values, expr, mark)) is not None:
            return made
        if name in api.PRESENCE or name in api.PRESENCE_OF_ALL:
            if isinstance(first, Found) and name in api.PRESENCE_OF_ALL:
                values = [replace(first, is_list=True)]
            return Mark("condition", self._use_arguments(values, expr, "wait_for"))
        is_wait = api.WAIT.fullmatch(name)
        given = self._use_arguments(values, expr, "wait_for" if is_wait else name)
        if api.ASSERTION.fullmatch(name) or _first_name(source).endswith(("Assert", "Assertions", "assert")):
            self.effects.append("assertion")
        elif is_wait:
            self.effects.append("wait")
            if name == "until":
                return first.about if isinstance(first, Mark) else given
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
                return Constant(Pattern(first.value, not _IGNORE_CASE.isdisjoint(flags)), expr)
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
        if isinstance(known, Found | Constant):
            return known if values else self.stand_for(known, mark)
        return None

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


def _first_name(expr: Expr) -> str:
    while expr.form in ("member", "call") and isinstance(expr.parts[0], Expr):
        expr = expr.parts[0]
    return expr.name


def _subject(expr: Expr) -> Expr | None:
    """The `x` of `expect(x).not`."""
    while expr.form in ("member", "call") and isinstance(expr.parts[0], Expr):
        if len(expr.parts) > 1 and isinstance(expr.parts[1], Expr):
            return expr.parts[1]
        expr = expr.parts[0]
    return None


_READERS: dict[str, Callable[[Reader, Expr], Value]] = {
    "name": Reader.read_name,
    "member": Reader.read_member,
    "index": Reader.read_index,
    "call": Reader.read_call,
    "literal": Reader.read_literal,
    "join": Reader.read_join,
    "tuple": Reader.read_tuple,
    "record": Reader.read_record,
    "entry": Reader.read_other,
    "through": Reader.read_through,
    "assign": Reader.read_assign,
    "declare": Reader.read_assign,
    "unknown": Reader.read_unknown,
    "return": Reader.read_return,
    "function": Reader.read_function,
    "class": Reader.read_class,
    "block": Reader.read_block,
    "statement": Reader.read_statement,
    "other": Reader.read_other,
}
