"""Follows a script's names and statements in any language. `calls.py` adds what the tools' calls mean."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from functools import partial

from surefoot.repair.model import Language
from surefoot.repair.scripts.expressions import Expr
from surefoot.repair.scripts.script import Statement, StatementKind, Use
from surefoot.repair.scripts.values import PAGE, Constant, Found, Scope, Token, Value, token_of
from surefoot.repair.scripts.vocabulary import ACTIONS, LIST_ACTIONS, PAGE_TYPES, SELVES, is_set_up

_KINDS_BY_WEIGHT: tuple[StatementKind, ...] = ("assertion", "action", "wait")


class Reading:
    """The state of one pass. Reading an expression gives its value and adds its tokens to `tokens`."""

    def __init__(self, source: bytes, language: Language, changing: set[str]) -> None:
        self.source, self.language, self.changing = source, language, changing
        self.line_starts = [0, *(each.end() for each in re.finditer(b"\n", source))]
        self.uses: list[tuple[int, Use]] = []
        self.statements: list[tuple[int, Statement]] = []
        self.scope = Scope("module", {})
        self.function, self.depth = "", 0
        self.tokens: list[Token] = []
        self.effects: list[str] = []
        """What the statement does: kinds of statement, and "call" for a call that we do not know."""
        self.nested: list[Expr] = []
        self.annotated: Found | None = None
        self.returned: list[Value] = []
        self.title = ""
        """The name for the next function that has none: a test's title, or a variable."""
        self._uncertain: list[tuple[Scope, str]] | None = None
        self._bodies: deque[Callable[[], None]] = deque()
        self._set_ups: deque[Callable[[], None]] = deque()
        self._setters: dict[tuple[Scope, str], str] = {}

    def read(self, part: Expr | str) -> Value:
        raise NotImplementedError

    def read_all(self, tree: Expr) -> None:
        """Bodies wait until what is around them is read, since they may use names from further down."""
        for part in tree.parts:
            self.read(part)
        while self._set_ups or self._bodies:
            (self._set_ups or self._bodies).popleft()()

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def use(self, found: Found, expr: Expr, action: str = "") -> None:
        origin = found.links[-1].expr.start
        for link in found.links:
            if link.selector and isinstance(link.selector.value, str):
                origin = link.selector.spelled.start
        use = Use(
            found.lookup,
            self.source[expr.start : expr.end].decode("utf-8", "replace"),
            self.line_at(expr.start),
            self.line_at(origin),
            ACTIONS.get(action, action),
            found.is_list or action in LIST_ACTIONS,
            self.function,
            found,
        )
        self.uses.append((expr.start, use))

    def consume(self, part: Expr | str) -> Value:
        """Reads an expression that nothing further is done with."""
        if isinstance(part, str):
            self.tokens.append(part)
            return None
        count = len(self.uses)
        value = self.read(part)
        if isinstance(value, Found) and not any(use.found is value for _, use in self.uses[count:]):
            self.use(value, part)
        return value

    def stand_for(self, value: Value, mark: int) -> Value:
        """Puts a known value in place of the tokens from `mark` on."""
        if isinstance(value, Constant):
            self.tokens[mark:] = [token_of(value.value)]
        elif isinstance(value, Found) and value.lookup:
            self.tokens[mark:] = [*value.root, value.lookup, *([".", "all", "(", ")"] * value.is_list)]
        return value

    def enclosing(self, kind: str) -> Scope | None:
        scope: Scope | None = self.scope
        while scope and scope.kind != kind:
            scope = scope.parent
        return scope

    def holder_of(self, name: str) -> Scope | None:
        sees_fields = self.language in ("java", "csharp")
        scope: Scope | None = self.scope
        while scope:
            if scope.kind != "class":
                if name in scope.names:
                    return scope
            elif (sees_fields or scope is self.scope) and scope.has(name):
                return scope
            scope = scope.parent
        return None

    def read_name(self, expr: Expr) -> Value:
        self.tokens.append(expr.name)
        if expr.name in SELVES:
            return self.enclosing("class")
        holder = self.holder_of(expr.name)
        return self.stand_for(holder.member(expr.name), len(self.tokens) - 1) if holder else None

    def read_unknown(self, expr: Expr) -> Value:
        mark = len(self.tokens)
        self.scope.names.update(dict.fromkeys(expr.name.split()))
        self.read_other(expr)
        if not PAGE_TYPES.isdisjoint(self.tokens[mark:]) and " " not in expr.name:
            self.scope.names[expr.name] = PAGE
        return None

    def read_other(self, expr: Expr) -> Value:
        for part in expr.parts:
            self.consume(part)
        return None

    def read_assign(self, expr: Expr) -> Value:
        target = expr.parts[0]
        is_page = not PAGE_TYPES.isdisjoint(self.tokens[-1:])
        holder = self._holder_for(target, is_new=expr.form == "declare")
        value: Value = None
        if len(expr.parts) > 1:
            self.tokens.append("=")
            self.title = target.name if isinstance(target, Expr) else ""
            value = self.consume(expr.parts[1])
            self.title = ""
        elif self.annotated:
            value = self.annotated
        if holder is None or isinstance(target, str):
            self.effects.append("call")
            return None
        if target.name in self.changing:
            value = None
        if _is_known(value):
            self.effects.append("binding")
        elif len(expr.parts) > 1:
            self.effects.append("call")
        if len(expr.parts) > 1 or value or is_page or holder.kind != "class":
            self._bind(holder, target.name, PAGE if is_page else value)
        else:
            holder.names.setdefault(target.name, None)
        return None

    def read_return(self, expr: Expr) -> Value:
        self.tokens.append("return")
        values = [self.consume(part) for part in expr.parts]
        self.returned.append(values[0] if len(values) == 1 else None)
        return None

    def read_block(self, expr: Expr) -> Value:
        self.nested.append(expr)
        outer = self.scope
        if self.language != "python" and outer.kind != "class":
            self.scope = Scope("block", {}, outer)
        for part in expr.parts:
            self.read(part)
        self.scope = outer
        return None

    def read_class(self, expr: Expr) -> Value:
        outer = self.scope
        own = Scope("class", {}, outer)
        for part in expr.parts:
            if isinstance(part, Expr) and part.form == "block":
                header = [each for each in self.tokens if isinstance(each, str)]
                named = [holder.names.get(each) for each in header if (holder := self.holder_of(each))]
                own.bases = [each for each in named if isinstance(each, Scope)]
                self.scope = outer.names[expr.name] = own
            self.consume(part)
            self.scope = outer
        return None

    def read_function(self, expr: Expr) -> Value:
        outer, name, self.title = self.scope, expr.name or self.title, ""
        own = self.scope = Scope("function", {}, outer)
        bodies, last = [], None
        for part in expr.parts:
            if isinstance(part, Expr) and (part.form == "block" or (expr.name and _has_body(part))):
                bodies.append(part)
                self.nested.append(part)
            else:
                last = self.consume(part)
        self.scope = outer
        if not bodies:
            return last if isinstance(last, Found) and not expr.name else None
        read_body = partial(self._read_body, bodies, own, name or self.function, self.depth, expr.name)
        if not expr.name and self.enclosing("function") and not name:
            read_body()
            return None
        if expr.name:
            outer.names[expr.name] = None
            outer.unread[expr.name] = read_body
        comes_first = is_set_up(name) or (outer.parent and outer.parent.names.get(name) is outer)
        (self._set_ups if comes_first else self._bodies).append(read_body)
        return None

    def read_statement(self, expr: Expr) -> Value:
        role = expr.name
        outer = self.tokens, self.effects, self.nested, self.depth, self._uncertain
        self.nested.append(expr)
        depth = self.depth - (role in ("clause", "label") and self.depth > 0)
        self.tokens, self.effects, self.nested, self.depth = [], [], [], depth + 1
        if role == "clause":
            self._forget_uncertain()
        if role in ("branch", "clause"):
            self._uncertain = []
        for part in expr.parts:
            self.consume(part)
        start, end = expr.start, expr.end
        for each in self.nested:
            if each.name != "label":
                end = min(end, each.start)
            elif each.start <= start + 1 or not self.source[start : each.start].strip():
                start = each.end
        written = self.source[start:end]
        start += len(written) - len(written.lstrip())
        written = written.strip()
        statement = Statement(
            self.line_at(start),
            self.function,
            depth,
            written.decode("utf-8", "replace"),
            self._kind(role),
            tuple(self.tokens),
            self.line_at(start + len(written)),
        )
        self.statements.append((start, statement))
        if role in ("branch", "clause"):
            self._forget_uncertain()
        if role != "label":
            self.annotated = None
        self.tokens, self.effects, self.nested, self.depth, self._uncertain = outer
        return None

    def _kind(self, role: str) -> StatementKind:
        effects = self.effects
        if role == "label" and effects == ["binding"]:
            return "binding"
        if role != "simple":
            return "import" if role == "import" else "control"
        if self.tokens[:1] == ["assert"]:
            return "assertion"
        for kind in _KINDS_BY_WEIGHT:
            if kind in effects:
                return kind
        if self.nested and any(each.name != "label" for each in self.nested):
            return "control"
        return "binding" if "binding" in effects and "call" not in effects else "other"

    def _holder_for(self, target: Expr | str, *, is_new: bool) -> Scope | None:
        if isinstance(target, Expr) and target.form == "name":
            self.tokens.append(target.name)
            is_local = is_new or self.language == "python"
            return self.scope if is_local else self.holder_of(target.name) or self.scope
        if isinstance(target, Expr) and target.form == "member":
            owner = self.consume(target.parts[0])
            self.tokens += [".", target.name]
            return owner if isinstance(owner, Scope) else None
        self.consume(target)
        return None

    def _bind(self, holder: Scope, name: str, value: Value) -> None:
        # A name with two values, of which the one in force depends on what ran before, is not followed.
        if holder.names.get(name) is not None and not _is_same(holder.names[name], value):
            if self._uncertain is not None:
                self._uncertain.append((holder, name))
            elif self._setters.get((holder, name), self.function) != self.function:
                self._bodies.appendleft(partial(holder.names.__setitem__, name, None))
        self._setters[holder, name] = self.function
        holder.names[name] = value

    def _forget_uncertain(self) -> None:
        for holder, name in self._uncertain or ():
            holder.names[name] = None

    def _read_body(self, bodies: list[Expr], scope: Scope, function: str, depth: int, name: str) -> None:
        if not bodies:
            return
        outer = self.scope, self.function, self.depth, self.returned, self.tokens, self.nested, self.effects
        self.scope, self.function, self.depth, self.returned = scope, function, depth, []
        self.tokens, self.nested, self.effects = [], [], []
        count, parts = len(self.statements), bodies.copy()
        bodies.clear()
        for part in parts:
            self.read(part)
        # Only a function that does nothing but give a value can be replaced by that value.
        kinds = [each.kind for _, each in self.statements[count:] if not _is_inert(each)]
        is_getter = len(self.returned) == 1 and kinds == ["control"]
        if name and scope.parent and is_getter and isinstance(self.returned[0], Found | Constant):
            scope.parent.names[name] = self.returned[0]
        self.scope, self.function, self.depth, self.returned, self.tokens, self.nested, self.effects = outer


def _is_inert(statement: Statement) -> bool:
    """A binding, or a docstring."""
    return statement.kind == "binding" or (statement.kind == "other" and len(statement.shape) == 1)


def _has_body(expr: Expr) -> bool:
    """C# wraps a property's body in accessors."""
    return expr.form == "other" and any(
        isinstance(each, Expr) and (each.form == "block" or _has_body(each)) for each in expr.parts
    )


def _is_known(value: Value) -> bool:
    if isinstance(value, Scope):
        entries = value.names.values()
        return value.kind == "record" and value.is_complete and bool(entries) and all(map(_is_known, entries))
    return isinstance(value, Constant) or (isinstance(value, Found) and value.lookup is not None)


def _is_same(one: Value, other: Value) -> bool:
    if isinstance(one, Found) and isinstance(other, Found):
        return one.lookup == other.lookup
    if isinstance(one, Constant) and isinstance(other, Constant):
        return one.value == other.value
    return one is other
