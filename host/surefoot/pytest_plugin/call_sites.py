"""Reads the running test's own source: does it catch a look-up's failure, and what does it do next?"""

import ast
import builtins
import inspect
import linecache
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from types import CodeType, FrameType
from typing import Any

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_CATCHING_BLOCKS = ("suppress", "raises", "assertraises")
_ELEMENT_ACTIONS = ("click", "send_keys", "clear", "submit", "select_by_", "deselect_")
_CHAIN_ACTIONS = ("click", "double_click", "context_click", "move_to_element", "send_keys_to_element")

_Names = Mapping[str, Any]
_Errors = Sequence[type[BaseException]] | None
"""What may be raised. None for anything."""


def is_caught(frames: Sequence[FrameType], errors: _Errors) -> bool:
    """Whether the test would carry on after such an error. In doubt it would."""
    for frame in frames:
        names = ChainMap(dict(frame.f_locals), frame.f_globals, vars(builtins))
        catches, errors = _at_line(frame.f_code.co_filename, frame.f_lineno, names, errors)
        if catches:
            return True
    return False


def is_acted_on(frames: Sequence[FrameType]) -> bool:
    """Whether the element that the innermost frame waits for is only clicked or typed into. In doubt not."""
    for frame, caller in zip(frames, [*frames[1:], None], strict=True):
        parents, at = _parents(frame.f_code.co_filename), inspect.getframeinfo(frame, 0).positions
        running = [
            node
            for node in parents
            if isinstance(node, ast.Call | ast.Attribute)
            and at
            and (node.end_lineno, node.end_col_offset) == (at.end_lineno, at.end_col_offset)
        ]
        fates = set(_fates(running[-1], parents)) if running else set()
        if "returned" not in fates or "other" in fates or frame.f_back is not caller:
            return fates == {"acted on"}
    return False


def _fates(node: ast.AST, parents: Mapping[ast.AST, ast.AST]) -> Iterator[str]:
    match parents[node]:
        case ast.Attribute(attr=name) if name.startswith(_ELEMENT_ACTIONS):
            yield "acted on"
        case ast.Call(func=ast.Attribute(attr=name)) if name in _CHAIN_ACTIONS:
            yield "acted on"
        case ast.Call(func=ast.Name(id="Select")) as wrapper:
            yield from _fates(wrapper, parents)
        case ast.Return() | ast.Lambda():
            yield "returned"
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            function = next((each for each in _around(node, parents) if isinstance(each, _FUNCTIONS)), node)
            for each in ast.walk(function):
                if isinstance(each, ast.Name) and each.id == name and isinstance(each.ctx, ast.Load):
                    is_copied = isinstance(parents[each], ast.Assign | ast.AnnAssign)
                    is_wrapped = isinstance(parents[each], ast.Call) and each in ast.walk(parents[node])
                    yield from ["other"] if is_copied or is_wrapped else _fates(each, parents)
        case _:
            yield "other"


def _at_line(file: str, line: int, names: _Names, errors: _Errors) -> tuple[bool, _Errors]:
    """Whether an error on that line stops in its function, and what leaves the function otherwise."""
    parents = _parents(file)
    if not parents:
        return True, None
    there = [
        each
        for each in parents
        if isinstance(each, ast.stmt) and each.lineno <= line <= (each.end_lineno or 0)
    ]
    inner: ast.AST | None = there[-1] if there else None
    for block in _around(inner, parents) if inner else ():
        if isinstance(block, _FUNCTIONS):
            break
        if isinstance(block, ast.Try | ast.TryStar) and inner in block.body:
            for handler in block.handlers:
                if _covers([handler.type] if handler.type else [], names, errors):
                    if not _always_fails(handler):
                        return True, None
                    errors = None
        elif isinstance(block, ast.With) and any(
            _swallows(each.context_expr, names, errors) for each in block.items
        ):
            return True, None
        inner = block
    return False, errors


def _swallows(manager: ast.expr, names: _Names, errors: _Errors) -> bool:
    maker = manager.func if isinstance(manager, ast.Call) else manager
    value = _value(maker, names)
    kind = value if inspect.isclass(value) or inspect.isroutine(value) else type(value)
    spelled = ast.unparse(maker).rpartition(".")[2]
    if any(each.lower().startswith(_CATCHING_BLOCKS) for each in (spelled, kind.__name__)):
        return _covers(manager.args if isinstance(manager, ast.Call) else [], names, errors)
    if inspect.isgeneratorfunction(generator := getattr(value, "__wrapped__", None)):
        code, its_names = generator.__code__, ChainMap(generator.__globals__, vars(builtins))
        yields = (each for each in _nodes_of(code) if isinstance(each, ast.Yield))
        return any(_at_line(code.co_filename, each.lineno, its_names, errors)[0] for each in yields)
    leaving = getattr(getattr(kind, "__exit__", None), "__code__", None)
    return leaving is not None and any(
        isinstance(each, ast.Return) and each.value and ast.unparse(each.value) not in ("False", "None")
        for each in _nodes_of(leaving)
    )


def _covers(written: Sequence[ast.expr], names: _Names, errors: _Errors) -> bool:
    listed = [each for node in written for each in (node.elts if isinstance(node, ast.Tuple) else [node])]
    try:
        caught = tuple(_value(each, names) for each in listed)
        return errors is None or not caught or any(issubclass(error, caught) for error in errors)
    except TypeError:  # It is computed.
        return True


def _always_fails(handler: ast.ExceptHandler) -> bool:
    """One that takes a screenshot and raises again does not let the test go on."""
    if any(isinstance(each, ast.Return | ast.Continue | ast.Break) for each in ast.walk(handler)):
        return False
    match handler.body[-1]:
        case ast.Raise() | ast.Assert(test=ast.Constant(value=False)):
            return True
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="fail"))):
            return True
    return False


def _value(node: ast.expr, names: _Names) -> Any:
    """Of a name or a dotted name, without running any of the project's code. Otherwise None."""
    if isinstance(node, ast.Attribute):
        return inspect.getattr_static(_value(node.value, names), node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _nodes_of(code: CodeType) -> Iterator[ast.AST]:
    for node in _parents(code.co_filename):
        if isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            yield from ast.walk(node) if first == code.co_firstlineno else ()


def _around(node: ast.AST, parents: Mapping[ast.AST, ast.AST]) -> Iterator[ast.AST]:
    while node in parents:
        node = parents[node]
        yield node


@cache
def _parents(file: str) -> dict[ast.AST, ast.AST]:
    """Outer nodes come first. Empty if the file cannot be read."""
    with suppress(SyntaxError, ValueError):
        tree = ast.parse("".join(linecache.getlines(file)))
        return {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    return {}
