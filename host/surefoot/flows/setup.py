"""Finds the set-up flows that must run before a flow."""

from pathlib import Path

from surefoot.errors import InputError
from surefoot.files import real_path
from surefoot.flows.file import load_flow
from surefoot.flows.flow import Flow


def setup_chain(flow: Flow, path: Path) -> list[tuple[Path, Flow]]:
    """Outermost first, without the flow itself. `path` is the flow's own file."""
    chain = [(path, flow)]
    while flow.setup:
        try:
            named = path.parent / flow.setup
            is_repeated = real_path(named) in (real_path(each) for each, _ in chain)
            flow = load_flow(named)
        except ValueError as error:  # An InputError, or a name that no file can have.
            raise InputError(f"{path} names a set-up flow that cannot be used: {error}") from None
        chain.append((path := named, flow))
        if is_repeated:
            circle = " needs ".join(str(each) for each, _ in chain)
            raise InputError(f'The set-up flows form a circle: {circle}. Remove one "setup".')
    return chain[:0:-1]
