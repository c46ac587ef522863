"""One pass over a script in any language, which gathers its statements and its locators' uses.

Each subclass adds one kind of expression: `Names`, `Operands`, `Starts`, and `Reader` in `calls.py`.
"""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Callable

from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.languages import LANGUAGES, Language
from surefoot.source.scripts.script import LocatorUse, Statement, StatementKind
from surefoot.source.scripts.values import Constant, Scope, SpelledLocator, Token, Value, token_of
from surefoot.source.scripts.vocabulary import ACTIONS, LIST_ACTIONS

_KINDS_BY_WEIGHT: tuple[StatementKind, ...] = ("assertion", "action", "wait")


class ScriptPass:
    """The state of one pass. Reading an expression gives its value and adds its tokens to `tokens`."""

    def __init__(self, source: bytes, language: Language, changing: set[str]) -> None:
        self.source, self.language, self.changing = source, language, changing
        self.line_starts = [0, *(each.end() for each in re.finditer(b"\n", source))]
        self.uses: list[tuple[int, LocatorUse]] = []
        self.statements: list[tuple[int, Statement]] = []
        self.scope = Scope("module", {})
        self.function, self.depth = "", 0
        self.tokens: list[Token] = []
        self.effects: list[str] = []
        """What the statement does: kinds of statement, and "call" for a call that we do not know."""
        self.nested: list[Expr] = []
        self.annotated: SpelledLocator | None = None
        self.returned: list[Value] = []
        self.title = ""
        """The name for the next function that has none: a test's title, or a variable."""
        self.may_be_playwright = True
        """Cypress and SeleniumBase scripts have methods of the same names."""
        self._has_bare_fields = LANGUAGES[language].has_bare_fields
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

    def use(self, found: SpelledLocator, expr: Expr, action: str = "") -> None:
        origin = found.links[-1].expr.start
        for link in found.links:
            if link.selector and isinstance(link.selector.value, str):
                origin = link.selector.spelled.start
        use = LocatorUse(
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
        if isinstance(value, SpelledLocator) and not any(use.found is value for _, use in self.uses[count:]):
            self.use(value, part)
        return value

    def stand_for(self, value: Value, mark: int) -> Value:
        """Puts a known value in place of the tokens from `mark` on."""
        if isinstance(value, Constant):
            self.tokens[mark:] = [token_of(value.value)]
        elif isinstance(value, SpelledLocator) and value.lookup:
            self.tokens[mark:] = [*value.root, value.lookup, *([".", "all", "(", ")"] * value.is_list)]
        return value

    def read_other(self, expr: Expr) -> Value:
        for part in expr.parts:
            self.consume(part)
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

    def _forget_uncertain(self) -> None:
        for holder, name in self._uncertain or ():
            holder.names[name] = None
