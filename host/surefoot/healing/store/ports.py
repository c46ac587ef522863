"""Takes a test server's port out of absolute addresses. In other text, a port is a part of the words."""

import re

from msgspec.structs import replace

from surefoot.model.fingerprint import Description

_ADDRESS_ATTRIBUTE = r"(?:href|src|action|formaction|submits-to|data-(?:[\w-]+-)?(?:href|src|url|uri|link))"
_PORT = r"((?:\w+:)?//(?:[\w.-]+|\[[\da-f:]+\]))(?::\d+)+"
_PORT_IN_A_SELECTOR = re.compile(rf"""([\[@]\s*{_ADDRESS_ATTRIBUTE}[\s*^$~|=,\\"']+){_PORT}""")


def portable_selector(selector: str) -> str:
    return _PORT_IN_A_SELECTOR.sub(r"\1\2", selector)


def portable(element: Description) -> Description:
    attributes = {
        name: re.sub(_PORT, r"\1", value) if re.fullmatch(_ADDRESS_ATTRIBUTE, name) else value
        for name, value in element.attributes.items()
    }
    return replace(element, attributes=attributes)
