"""`interface.txt` lists what programs may rely on. Lines are added to it, and never changed or removed."""

import inspect
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import msgspec
from typer.main import get_command

import surefoot
from surefoot.cli import app
from surefoot.messaging import messages
from surefoot.model.settings import Settings
from surefoot.pytest_plugin.options import pytest_addoption


def call_lines(name, function):
    yield name
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"{name} argument {'*' if each.kind is each.KEYWORD_ONLY else place} {each.name}{default}"


def python_lines():
    for name in surefoot.__all__:
        value, name = getattr(surefoot, name), f"surefoot.{name}"
        if not inspect.isclass(value):
            yield from call_lines(name, value)
        elif issubclass(value, Exception):
            yield from (f"{name} is a {base.__name__}" for base in value.__bases__)
        else:
            for member in (each for each in dir(value) if not each.startswith("_")):
                part = getattr(value, member)
                yield from call_lines(f"{name}.{member}", part) if callable(part) else [f"{name}.{member}"]


def command_lines():
    top = get_command(app)
    for name, command in {"": top, **top.commands}.items():
        yield from (
            f"surefoot {name} {flag}".replace("  ", " ")
            for each in command.params
            for flag in (*each.opts, *each.secondary_opts)
        )
    flags = []
    group = SimpleNamespace(addoption=lambda flag, **_: flags.append(flag))
    pytest_addoption(SimpleNamespace(getgroup=lambda *_: group))
    yield from (f"pytest {flag}" for flag in flags)


def message_lines():
    for message in get_args(messages.Incoming):
        name = f"message {message.__struct_config__.tag}"
        yield from (
            f"{name} {each.encode_name}{'' if each.required else '?'}"
            for each in msgspec.structs.fields(message)
        )


def setting_lines():
    for name, value in msgspec.to_builtins(Settings()).items():
        yield from (
            (f"setting {name}.{key}" for key in value) if isinstance(value, dict) else [f"setting {name}"]
        )


def interface():
    return {*python_lines(), *command_lines(), *message_lines(), *setting_lines()}


def test_the_interface_is_the_recorded_one():
    recorded = set(Path(__file__).with_name("interface.txt").read_text("utf-8").splitlines())
    assert recorded - interface() == set(), "This would break a user's program."
    assert interface() - recorded == set(), "Record what is new. It is supported from then on."
