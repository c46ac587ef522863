"""Writes a replay's heals and pins back into the flow file, where that is safe."""

import os
import stat
from pathlib import Path

from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.flows.file import replace_steps
from surefoot.flows.replaying.plan import Plan
from surefoot.flows.steps import Step, targets_of


def write_back(plan: Plan, updates: dict[int, Step], warnings: list[str]) -> tuple[int, ...]:
    """Returns the numbers of the steps that were written, and adds a warning for those that were not."""
    safe = {}
    for index, step in updates.items():
        chains = [each.chain for each in targets_of(step)]
        if plan.secrets.are_in(chains):
            warnings.append(f"Step {index + 1} was not updated: its new chain would hold a secret.")
        else:
            safe[index] = step
    try:
        if read_text(plan.path) != plan.source:
            raise InputError(f"{plan.path} changed during the replay, and was not updated. Replay it again.")
        if not plan.options.update and _is_read_only(plan.path):
            raise InputError(f"{plan.path} is read-only, so its words were not pinned to chains.")
        if safe:
            replace_steps(plan.path, safe)
    except InputError as error:
        warnings.append(str(error))
        return ()
    return tuple(index + 1 for index in safe)


def _is_read_only(path: Path) -> bool:
    """Asked beforehand, because replacing a file needs only its folder's permission."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR)
