"""Turns a recorded navigation into a check, where no later step would notice that its page never came."""

import re

from surefoot.flows import steps
from surefoot.flows.flow import QUERY
from surefoot.flows.importing.draft import ImportDraft

_MAY_BE_AN_ID = re.compile(r"(?<!/v)\d")


def check_arrival(draft: ImportDraft, url: str, tab: int) -> None:
    path = re.sub(QUERY, "", url).removeprefix(draft.base_url)
    if path.startswith("/") and not path.startswith("//") and not _MAY_BE_AN_ID.search(path):
        draft.steps.append(steps.ExpectUrl(url=path, ignore_query=True, tab=tab))
    else:
        draft.warn("nothing checks that the last page arrived, as its address may vary. Add a check.")
