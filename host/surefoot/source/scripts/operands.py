"""The values that go into calls: text, numbers, pairs and records."""

from collections.abc import Sequence

from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.links import extended, selenium_link
from surefoot.source.scripts.names import Names
from surefoot.source.scripts.values import (
    Constant,
    Items,
    Scope,
    SpelledLocator,
    Value,
    token_of,
)
from surefoot.source.scripts.vocabulary import snake

_UNMISTAKABLE_STRATEGIES = ("css selector", "link text", "partial link text", "class name", "tag name")


class Operands(Names):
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

    def _listed(self, parts: Sequence[Expr | str], opening: str, sign: str, closing: str) -> list[Value]:
        self.tokens.append(opening)
        values: list[Value] = []
        for part in parts:
            if values:
                self.tokens.append(sign)
            values.append(self.consume(part))
        self.tokens.append(closing)
        return values

    def _pair(self, expr: Expr, values: Sequence[Value], parts: Sequence[Expr | str]) -> SpelledLocator:
        link = selenium_link("pair", expr, self.function, (values[0], parts[0]), (values[1], parts[1]))
        return extended(None, link, "selenium")
