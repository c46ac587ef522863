"""Turns a tree-sitter tree into expressions, visiting each node once."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from tree_sitter import Node

from surefoot.model.lookup import Regex
from surefoot.source.scripts import strings
from surefoot.source.scripts.expressions import Expr, Form
from surefoot.source.scripts.grammars import RULES
from surefoot.source.scripts.languages import Language

Part = Expr | str

_INTERPOLATIONS = ("interpolation", "template_substitution")
_NAMES = ("identifier", "shorthand_property_identifier_pattern", "implicit_parameter")
_CLOSERS = (")", "]", "}")
_PLAIN_STRING = re.compile(r""""[^"\\]+"|'[^'\\\r]+'""")


class Lowering:
    """Each public method is a rule that `grammars.py` can name."""

    def __init__(self, source: bytes, language: Language) -> None:
        self.source, self.language = source, language
        self.changing: set[str] = set()
        """Names that `+=` or `++` alters somewhere, and which so are never constants."""
        self._rules = _rules_of(language)

    def lower(self, node: Node) -> Part:
        if rule := self._rules.get(node.type):
            return rule(self, node)
        if node.child_count:
            return _made("other", node, self._parts(node.children))
        return self._text(node)

    def nothing(self, node: Node) -> Part:
        return ""

    def name(self, node: Node) -> Part:
        start, end = node.start_byte, node.end_byte
        return Expr("name", start, end, [], self.source[start:end].decode("utf-8", "replace"))

    def truth(self, node: Node) -> Part:
        return Expr("literal", node.start_byte, node.end_byte, [], "", self._text(node).lower() == "true")

    def number(self, node: Node) -> Part:
        text = self._text(node)
        if not (text.isdecimal() and len(text) < 20):
            return text
        return Expr("literal", node.start_byte, node.end_byte, [], "", int(text))

    def regex(self, node: Node) -> Part:
        source, _, flags = self._text(node)[1:].rpartition("/")
        value = Regex(source.replace("\\/", "/"), "i" in flags)
        return Expr("literal", node.start_byte, node.end_byte, [], flags.replace("i", ""), value)

    def string(self, node: Node) -> Part:
        start, end = node.start_byte, node.end_byte
        written = self.source[start:end].decode("utf-8", "replace")
        if _PLAIN_STRING.fullmatch(written):
            return Expr("literal", start, end, [], "", written[1:-1])
        prefix, quote = strings.opening(written, self.language)

        def stretch(first: int, last: int) -> Expr:
            body = self.source[first:last].decode("utf-8", "replace")
            return Expr("literal", start, end, [], "", strings.meaning(body, prefix, quote, self.language))

        parts: list[Part] = []
        position = start + len(prefix) + len(quote)
        for child in node.children if "{" in written else ():
            if child.type in _INTERPOLATIONS:
                inside = self._parts(child.children[1:-1])
                parts += [stretch(position, child.start_byte), _one(child, inside)]
                position = child.end_byte
        last = stretch(position, end - len(quote))
        return Expr("join", start, end, [*parts, last]) if parts else last

    def adjacent(self, node: Node) -> Part:
        return _made("join", node, self._parts(node.children))

    def binary(self, node: Node) -> Part:
        parts = self._parts(node.children)
        if len(parts) == 3 and parts[1] == "+":
            return _made("join", node, [parts[0], parts[2]], "+")
        return _made("other", node, ["(", *parts, ")"])

    def operation(self, node: Node) -> Part:
        match parts := self._parts(node.children):
            case ["-", Expr(form="literal", value=int(number))]:
                return Expr("literal", node.start_byte, node.end_byte, [], "", -number)
            case ["++" | "--", Expr(name=name)]:
                self.changing.add(name)
        return _made("other", node, ["(", *parts, ")"])

    def postfix(self, node: Node) -> Part:
        return self.lower(node.children[0]) if node.children[-1].type == "!" else self.change(node)

    def change(self, node: Node) -> Part:
        parts = self._parts(node.children)
        self.changing.update([each.name for each in parts if isinstance(each, Expr)][:1])
        return _made("other", node, parts)

    def wrapper(self, node: Node) -> Part:
        return _one(node, self._parts(node.children))

    def inner(self, node: Node) -> Part:
        return _one(node, self._parts(node.children[1:-1]))

    def through(self, node: Node, which: str) -> Part:
        parts = self._parts(node.children)
        if len(parts) < 2:
            return self._text(node)
        return parts[0] if which == "first" else _made("through", node, parts)

    def member(self, node: Node) -> Part:
        children = node.children
        start, end = node.start_byte, node.end_byte
        return Expr("member", start, end, [self.lower(children[0])], self._text(children[-1]))

    def index(self, node: Node) -> Part:
        parts = self._parts(node.children)
        is_plain = len(parts) == 4
        return _made("index", node, [parts[0], parts[2]]) if is_plain else _made("other", node, parts)

    def call(self, node: Node) -> Part:
        children = node.children
        parts = [self.lower(children[0]), *self._arguments(children[-1])]
        return Expr("call", node.start_byte, node.end_byte, parts)

    def method_call(self, node: Node) -> Part:
        children = node.children
        name = node.child_by_field_name("name") or children[0]
        callee = self.lower(children[0])
        if name != children[0]:
            callee = Expr("member", node.start_byte, name.end_byte, [callee], self._text(name))
        return _made("call", node, [callee, *self._arguments(children[-1])])

    def new(self, node: Node, field: str) -> Part:
        kind = node.child_by_field_name(field)
        name = self._text(kind) if kind else ""
        parts: list[Part] = [_made("name", kind or node, [], name)]
        for child in node.children[1:]:
            if child.type in ("arguments", "argument_list"):
                parts += self._arguments(child)
            elif child.type == "initializer_expression":
                entries = [
                    self.entry(each) if each.type == "assignment_expression" else self.lower(each)
                    for each in child.named_children
                ]
                parts.append(_made("record", child, [each for each in entries if each]))
            elif child != kind:
                parts += self._parts([child])
        return _made("call", node, parts, "new")

    def argument(self, node: Node) -> Part:
        return (
            self.entry(node) if node.child_by_field_name("name") else _one(node, self._parts(node.children))
        )

    def entry(self, node: Node) -> Part:
        match parts := self._parts(node.children):
            case [Expr(form="literal", value=str(key)), _, value]:
                return _made("entry", node, [value], key)
            case [Expr(form="name", name=key), sign, value] if sign == "=" or self.language != "python":
                return _made("entry", node, [value], key)
        return _made("other", node, parts)

    def shorthand(self, node: Node) -> Part:
        return _made("entry", node, [self.name(node)], self._text(node))

    def record(self, node: Node) -> Part:
        return _made("record", node, self._parts(node.named_children))

    def sequence(self, node: Node) -> Part:
        return _made("tuple", node, self._parts(node.named_children), "[]" if node.type == "list" else "()")

    def assign(self, node: Node) -> Part:
        parts = self._parts(node.children)
        if len(parts) > 2 and parts[-2] in ("=", ":="):
            return _made("assign", node, [parts[0], parts[-1]])
        if isinstance(parts[0], Expr) and ":" not in parts:
            self.changing.add(parts[0].name)
        return _made("other", node, parts)

    def declare(self, node: Node, field: str) -> Part:
        children = [each for each in node.children if not each.is_extra]
        target = self.lower(node.child_by_field_name(field) or children[0])
        has_value = len(children) > 2 and children[-2].type == "="
        return _made("declare", node, [target, self.lower(children[-1])] if has_value else [target])

    def field(self, node: Node, field: str) -> Part:
        labels = self._parts(each for each in node.children if each.type == "decorator")
        return _made("statement", node, [*labels, self.declare(node, field)], "simple")

    def unknown(self, node: Node) -> Part:
        parts: list[Part] = self._parts(node.children) if node.child_count else [self._text(node)]
        return _made("unknown", node, parts, " ".join(self._names_in(node)))

    def parameters(self, node: Node) -> Part:
        each_one = [self.unknown(each) for each in node.named_children if not each.is_extra]
        return _made("tuple", node, each_one, "()")

    def loop(self, node: Node, field: str, form: Form = "statement", role: str = "branch") -> Part:
        return _made(form, node, self._with_unknown(node, field), role)

    def comprehension(self, node: Node) -> Part:
        # The loops come first, since they bind the names that the rest reads.
        parts = self._parts(node.children)
        parts.sort(key=lambda each: not (isinstance(each, Expr) and each.name == "loop"))
        return _made("function", node, parts)

    def closure(self, node: Node) -> Part:
        field = "parameter" if node.child_by_field_name("parameter") else "parameters"
        lone = node.child_by_field_name(field)
        if not (lone and lone.type == "identifier"):
            return _made("function", node, self._parts(node.children))
        parts = self._with_unknown(node, field)
        parts = [_made("tuple", lone, [each], "()") if _is_at(each, lone) else each for each in parts]
        return _made("function", node, parts)

    def definition(self, node: Node, form: Form) -> Part:
        name = node.child_by_field_name("name")
        parts = [self._text(each) if each == name else self.lower(each) for each in node.children]
        defined = _made(form, node, [each for each in parts if each], self._text(name) if name else "")
        return _made("statement", node, [defined], "control")

    def accessor(self, node: Node) -> Part:
        if any(each.type == "=" for each in node.children):
            children = [each for each in node.children if each.type != ";"]
            target = self.lower(node.child_by_field_name("name") or children[0])
            declared = _made("declare", node, [target, self.lower(children[-1])])
            return _made("statement", node, [declared], "simple")
        has_code = b"=>" in self.source[node.start_byte : node.end_byte] or "return" in self._text(node)
        return self.definition(node, "function") if has_code else self.field(node, "name")

    def arrow(self, node: Node) -> Part:
        return _made("block", node, [self.returning(node)])

    def returning(self, node: Node) -> Part:
        returned = _made("return", node, self._parts(node.children[1:]))
        return _made("statement", node, [returned], "control")

    def annotation(self, node: Node) -> Part:
        name = self._text(node.child_by_field_name("name") or node).rpartition(".")[2]
        arguments = node.child_by_field_name("arguments")
        parts = [_made("name", node, [], f"@{name}"), *(self._arguments(arguments) if arguments else ())]
        return _made("statement", node, [_made("call", node, parts)], "label")

    def export(self, node: Node) -> Part:
        declaration = node.child_by_field_name("declaration")
        if declaration and isinstance(lowered := self.lower(declaration), Expr):
            before = self._parts(each for each in node.children if each != declaration)
            return _made("statement", node, [*before, *lowered.parts], lowered.name)
        return self.statement(node, "simple")

    def block(self, node: Node) -> Part:
        # Whatever no rule knows, and whatever did not parse, is still a statement.
        parts: list[Part] = []
        for child in node.named_children:
            if part := self.lower(child):
                is_whole = isinstance(part, Expr) and part.form in ("statement", "block")
                parts.append(part if is_whole else _made("statement", child, [part], "simple"))
        return _made("block", node, parts)

    def statement(self, node: Node, role: str) -> Part:
        parts: list[Part] = self._parts(node.children) if node.child_count else [self._text(node)]
        return Expr("statement", node.start_byte, node.end_byte, parts, role)

    def _text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def _parts(self, nodes: Iterable[Node]) -> list[Part]:
        parts: list[Part] = []
        for node in nodes:
            if part := self.lower(node):
                if parts and parts[-1] == "," and part in _CLOSERS:
                    parts.pop()
                parts.append(part)
        return parts

    def _arguments(self, node: Node) -> list[Part]:
        if "argument" not in node.type:
            return [self.lower(node)]
        plain: list[Part] = []
        named: list[Part] = []
        for child in node.named_children:
            if part := self.lower(child):
                (named if isinstance(part, Expr) and part.form == "entry" else plain).append(part)
        return [*plain, _made("record", node, named, "named")] if named else plain

    def _with_unknown(self, node: Node, field: str) -> list[Part]:
        target = node.child_by_field_name(field)
        parts = (self.unknown(each) if each == target else self.lower(each) for each in node.children)
        return [each for each in parts if each]

    def _names_in(self, node: Node) -> list[str]:
        if node.type in _NAMES:
            return [self._text(node)]
        named = node.child_by_field_name("name") or node.child_by_field_name("pattern")
        children = [named] if named else [each for each in node.named_children if each.type != "type"]
        return [name for child in children for name in self._names_in(child)]


@cache
def _rules_of(language: Language) -> dict[str, Callable[[Lowering, Node], Part]]:
    def bound(name: str, *fields: str) -> Callable[[Lowering, Node], Part]:
        method: Callable[..., Part] = getattr(Lowering, name)
        return (lambda lowering, node: method(lowering, node, *fields)) if fields else method

    return {kind: bound(*rule) for kind, rule in RULES[language].items()}


def _made(form: Form, node: Node, parts: list[Part], name: str = "") -> Expr:
    return Expr(form, node.start_byte, node.end_byte, parts, name)


def _one(node: Node, parts: list[Part]) -> Part:
    return parts[0] if len(parts) == 1 else _made("other", node, parts)


def _is_at(part: Part, node: Node) -> bool:
    return isinstance(part, Expr) and part.start == node.start_byte
