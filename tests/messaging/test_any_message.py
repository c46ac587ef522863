"""Whatever arrives, it gets one well-formed reply, and the host does not take it for a fault of its own."""

import json

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from surefoot.messaging.messages import Error, Result
from tests.messaging.host import BY_ID, SAVE_BUTTON
from tests.plain_words import without_a_model

ON_ELEMENT = {"ref": 1, "capture": SAVE_BUTTON}
EVENTS = [
    {"kind": "pressed", **ON_ELEMENT},
    {"kind": "typed", **ON_ELEMENT, "value": {"label": "Password", "field": "pass"}},
    {"kind": "key", **ON_ELEMENT, "key": "Enter"},
    {"kind": "uploaded", **ON_ELEMENT, "files": ["a.txt"]},
    {"kind": "arrived", "url": ["https://shop.example/"], "how": "push"},
    {"kind": "url_expected", "url": ["https://shop.example/"]},
    {"kind": "promoted", "step": "a", "place": 1},
    {"kind": "changed", "step": "a", "slot": "url", "value": "/"},
    {"kind": "moved", "step": "a", "by": 1},
    {"kind": "repicked", **ON_ELEMENT, "step": "a", "part": "target"},
    {"kind": "made_secret", "step": "a", "slot": "url"},
    {"kind": "made_plain", "variable": "PASSWORD", "text": "a"},
    {"kind": "variable_renamed", "variable": "PASSWORD", "to": "B"},
    {"kind": "setup_chosen", "setup": "a.json"},
    {"kind": "resumed", "tab": 1},
    {"kind": "undone"},
]
REQUESTS = [
    {"type": "hello", "protocol": 1, "profile": "a"},
    {"type": "picked", "capture": SAVE_BUTTON},
    {"type": "choose_dialect", "dialect": "css"},
    {"type": "highlight", "tab": 1, "locator": BY_ID},
    {"type": "try_selector", "tab": 1, "selector": "a"},
    {"type": "check", "tab": 1},
    {"type": "open_match", "tab": 1, "ref": 1},
    {"type": "steps", "recording": "a", "start": 0},
    {"type": "choices", "recording": "a", "step": "a"},
    {"type": "finish", "recording": "a"},
    {"type": "step_form", "recording": "a", "step": "a"},
    {"type": "discard", "recording": "a"},
    {"type": "open_flow", "recording": "a", "name": "a"},
    {"type": "delete_flow", "name": "a"},
    {"type": "save_export", "name": "a", "format": "playwright-python"},
    {"type": "rename", "name": "a", "to": "b"},
    {"type": "export", "name": "a", "format": "flow", "start": 0},
    *({"type": each} for each in ("view", "flows", "page_settings", "search_view", "clear_search")),
    *({"type": "record", "recording": "a", "event": {"id": "a", **each}} for each in EVENTS),
]
TEXT = st.text() | st.sampled_from(["", "..", "\0", "\ud800", "http://[", "x" * 5000])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)


def altered(value):
    """The value with one part of it, at any depth, replaced."""
    if isinstance(value, dict):
        return st.one_of(
            altered(part).map(lambda new, key=key: value | {key: new})
            for key, part in value.items()
            if key not in ("type", "kind", "by")
        )
    if isinstance(value, list):
        return st.just([]) | altered(value[0]).map(lambda new: [new, *value[1:]])
    return (TEXT if isinstance(value, str) else st.integers()) | JSON


MESSAGES = st.sampled_from(REQUESTS).flatmap(lambda each: st.just(each) | altered(each))


def reply_to(host, payload):
    host.send_bytes(payload)
    while (reply := host.receive())["type"] == "call":
        host.send("return", reply["id"], error="The page was closed.")
    return msgspec.convert(reply, Result | Error)


def test_any_message_gets_one_reply(host, home):
    without_a_model(home)
    ids = iter(range(10**9))

    @settings(max_examples=600, suppress_health_check=list(HealthCheck))
    @given(MESSAGES | st.binary() | JSON.map(lambda each: json.dumps(each).encode()))
    def check(message):
        id = next(ids)
        if isinstance(message, dict):
            if "event" in message and isinstance(message["event"], dict) and id % 3:
                message = message | {"event": message["event"] | {"id": str(id)}}  # Or it is a repeat.
            message = json.dumps({"id": id, **message}).encode()
        reply = reply_to(host, message)
        if isinstance(reply, Error):
            assert reply.code != "internal", (home / "host.log").read_text()[-1500:]
            assert reply.message
        assert reply.id == id or (reply.id, reply.code) == (None, "bad_message")

    check()
    assert host.finish() == (0, b"", b"")
