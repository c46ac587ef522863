"""Learns the secrets that no variable holds: those in a page's address, its messages and the flow."""

from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urljoin

from surefoot.browsers.masking import secrets_in
from surefoot.browsers.session import BrowserSession
from surefoot.errors import BrowserError
from surefoot.flows.replaying.flow_texts import texts_in
from surefoot.flows.replaying.plan import Plan


def learn_secrets(session: BrowserSession, plan: Plan, texts: Iterable[str]) -> bool:
    """From now on they are scrubbed like a secret variable. Says whether the page could be asked."""
    with suppress(BrowserError):
        plan.secrets.learn(texts, lambda new: secrets_in(session.frame, new))
        return True
    return False


def learn_flow_secrets(session: BrowserSession, plan: Plan) -> None:
    """Imports, written flows and chains of earlier releases hold them in clear."""
    learn_secrets(session, plan, [*texts_in(plan.flow.model_dump(mode="python")), *plan.values.values()])


def page_address(session: BrowserSession, plan: Plan, known: str = "") -> str:
    """Only its site, if it cannot be searched for secrets."""
    url = known or session.url()
    return url if learn_secrets(session, plan, [url]) else urljoin(url, "/")
