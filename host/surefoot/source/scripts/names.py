"""Resolves a script's names: variables, fields, classes, and functions that only give a value."""

from functools import partial

from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.reading import ScriptPass
from surefoot.source.scripts.script import Statement
from surefoot.source.scripts.values import PAGE, Constant, Scope, SpelledLocator, Value
from surefoot.source.scripts.vocabulary import PAGE_TYPES, SELVES, is_set_up


class Names(ScriptPass):
    def enclosing(self, kind: str) -> Scope | None:
        scope: Scope | None = self.scope
        while scope and scope.kind != kind:
            scope = scope.parent
        return scope

    def holder_of(self, name: str) -> Scope | None:
        scope: Scope | None = self.scope
        while scope:
            if scope.kind != "class":
                if name in scope.names:
                    return scope
            elif (self._has_bare_fields or scope is self.scope) and scope.has(name):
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
            return last if isinstance(last, SpelledLocator) and not expr.name else None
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
        if name and scope.parent and is_getter and isinstance(self.returned[0], SpelledLocator | Constant):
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
    return isinstance(value, Constant) or (isinstance(value, SpelledLocator) and value.lookup is not None)


def _is_same(one: Value, other: Value) -> bool:
    if isinstance(one, SpelledLocator) and isinstance(other, SpelledLocator):
        return one.lookup == other.lookup
    if isinstance(one, Constant) and isinstance(other, Constant):
        return one.value == other.value
    return one is other
