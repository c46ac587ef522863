"""Validates a settings file. Whatever it leaves out keeps the default of `Settings`."""

import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from math import isclose
from pathlib import Path
from typing import Annotated, Any

import msgspec
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, create_model

from surefoot.errors import InputError
from surefoot.model.settings import (
    Bonuses,
    FactorWeights,
    Penalties,
    ProjectPatterns,
    Settings,
    StrategyWeights,
)

_FIXES = {
    "model_type": "should be a table; write it as a [section] with keys under it",
    "list_type": 'should be a list, such as ["a", "b"]',
    "string_type": "should be text in quotes",
    "bool_type": "should be true or false, without quotes",
    "float_type": "should be a number, without quotes",
}


def _check_pattern(pattern: str) -> str:
    try:
        compiled = re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(
            f"{pattern!r} is not a regular expression ({error}); put a backslash before a literal sign"
        ) from None
    if compiled.search("") and compiled.search("name"):
        raise ValueError(f"{pattern!r} matches every name; make it ask for at least one character")
    return pattern


def _check_attribute(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]*", name):
        raise ValueError(f'{name!r} is not an attribute name; write one such as "data-testid"')
    return name.lower()  # As HTML does.


def _model(**kinds: Any) -> type[BaseModel]:
    fields: dict[str, Any] = {name: (kind, None) for name, kind in kinds.items()}
    return create_model("Settings", __config__=ConfigDict(extra="forbid", strict=True), **fields)


def _table(struct: type[msgspec.Struct], kind: Any) -> type[BaseModel]:
    return _model(**dict.fromkeys(struct.__struct_fields__, kind))


_Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
_Weight = Annotated[float, Field(ge=0, le=100, allow_inf_nan=False)]
_SCHEMA = _model(
    strategy_weights=_table(StrategyWeights, _Share),
    bonuses=_table(Bonuses, _Share),
    penalties=_table(Penalties, _Share),
    factor_weights=_table(FactorWeights, _Weight),
    test_id_attributes=list[Annotated[str, AfterValidator(_check_attribute)]],
    playwright_test_id_attribute=Annotated[str, AfterValidator(_check_attribute)],
    patterns=_table(ProjectPatterns, list[Annotated[str, AfterValidator(_check_pattern)]]),
    suggest_only=bool,
    search=_model(
        model=Annotated[str, Field(min_length=1)], semantic=_Weight, heuristic=_Weight, history=_Weight
    ),
)


def read_settings(path: Path) -> Settings:
    try:
        checked = _SCHEMA.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. Correct that line. "
            "Text with backslashes, such as a pattern or a Windows path, goes in single quotes."
        ) from None
    except ValidationError as error:
        raise InputError("\n".join(f"{path}: {_describe(fault)}" for fault in error.errors())) from None
    settings = msgspec.convert(checked.model_dump(exclude_unset=True), Settings)
    if "playwright_test_id_attribute" in checked.model_fields_set:
        attributes = dict.fromkeys([*settings.test_id_attributes, settings.playwright_test_id_attribute])
        settings = msgspec.structs.replace(settings, test_id_attributes=tuple(attributes))
    weights = msgspec.structs.asdict(settings.factor_weights)
    if not isclose(total := sum(weights.values()), 100):
        listed = ", ".join(f"{name} = {weight:g}" for name, weight in weights.items())
        raise InputError(f"{path}: factor_weights add up to {total:g} ({listed}). Make them add up to 100.")
    search = settings.search
    if not search.semantic or search.semantic < max(search.heuristic, search.history):
        raise InputError(
            f"{path}: search.semantic is {search.semantic:g}. Meaning must lead: "
            "make it above 0, and at least as large as search.heuristic and search.history."
        )
    return settings


def _describe(fault: Mapping[str, Any]) -> str:
    keys = [key for key in fault["loc"] if isinstance(key, str)]
    name = ".".join(key if key.isprintable() else repr(key) for key in keys)
    if fault["type"] == "extra_forbidden":
        table = getattr(Settings(), keys[0]) if len(keys) > 1 else Settings()
        known = table.__struct_fields__
        if close := get_close_matches(keys[-1], known, n=1):
            return f"{name} is not a setting. Did you mean {close[0]}?"
        return f"{name} is not a setting. Use one of: {', '.join(known)}."
    if fault["type"] == "value_error":
        return f"{name}: {fault['ctx']['error']}."
    return f"{name} {_FIXES.get(fault['type']) or fault['msg'].removeprefix('Input ')}."
