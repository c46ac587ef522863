"""A flow: named steps against one site."""

from typing import Literal
from urllib.parse import urljoin

from msgspec.structs import replace
from pydantic import Field

from surefoot.chains.chain import Chain
from surefoot.flows.steps import Part, Step, Target

FORMAT_VERSION = 1
MOST_STEPS = 5000


class Flow(Part):
    version: Literal[1] = 1
    name: str
    base_url: str = Field(default="", description="What --base-url replaces.")
    variables: dict[str, str] = Field(default={}, description="Defaults for variables that are not secret.")
    steps: tuple[Step, ...] = Field(max_length=MOST_STEPS)


def target_for(chain: Chain) -> Target:
    """The chain as a flow keeps it: explanations would triple the file and can be had by picking."""
    return Target(chain=_unexplained(chain))


def _unexplained(chain: Chain) -> Chain:
    locators = tuple(replace(each, explanation=None) for each in chain.locators)
    return replace(chain, locators=locators, frames=tuple(map(_unexplained, chain.frames)))


def absolute_url(base_url: str, url: str) -> str:
    """A path goes below the base, so that a site can move into a folder."""
    if url.startswith("/") and not url.startswith("//"):
        return base_url.rstrip("/") + url
    return urljoin(base_url, url)
