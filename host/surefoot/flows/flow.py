"""A flow: named steps against one site."""

import re
from typing import Literal
from urllib.parse import urljoin

from pydantic import Field

from surefoot.chains.chain import Chain, unexplained
from surefoot.flows.steps import Part, Step, Target, Viewport
from surefoot.model.locator import Locator

FORMAT_VERSION = 1
MOST_STEPS = 5000

# Browsers skip spaces and control characters before an address, and tabs and line breaks inside it.
_SCRIPT_SCHEME = re.compile(r"[\x00- ]*" + r"[\t\n\r]*".join("javascript:"), re.IGNORECASE)

QUERY = "[?][^#]*"
"""An address's query, and that of its route after the #. Python and JavaScript read it alike."""


class Flow(Part):
    version: Literal[1] = 1
    name: str
    base_url: str = Field(default="", description="What --base-url replaces.")
    variables: dict[str, str] = Field(default={}, description="Defaults for variables that are not secret.")
    setup: str = Field(default="", description="A flow that signs in first. Relative to this file's folder.")
    viewport: Viewport | None = None
    steps: tuple[Step, ...] = Field(max_length=MOST_STEPS)


def target_for(chain: Chain, words: str | None = None, claims: tuple[Locator, ...] = ()) -> Target:
    return Target(words=words, chain=unexplained(chain), locators=claims)


def is_script(url: str) -> bool:
    return bool(_SCRIPT_SCHEME.match(url))


def absolute_url(base_url: str, url: str) -> str:
    """A path goes below the base, so that a site can move into a folder."""
    if url.startswith("/") and not url.startswith("//"):
        return base_url.rstrip("/") + url
    return urljoin(base_url, url)
