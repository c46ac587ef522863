"""Secrets that no variable holds: those in a page's address, in its messages and in the flow itself."""

from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urljoin

from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.browsers.masking import secrets_in
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.errors import BrowserError
from surefoot.flows.replaying.plan import Plan
from surefoot.flows.replaying.secrecy import texts_in


def learn_secrets(driver: WebDriver, plan: Plan, texts: Iterable[str]) -> bool:
    """From now on they are scrubbed like a secret variable. Says whether the page could be asked."""
    with suppress(BrowserError):
        plan.secrets.learn(texts, lambda new: secrets_in(SeleniumFrame(driver), new))
        return True
    return False


def learn_flow_secrets(driver: WebDriver, plan: Plan) -> None:
    """Imports, written flows and chains of earlier releases hold them in clear."""
    learn_secrets(driver, plan, [*texts_in(plan.flow.model_dump(mode="python")), *plan.values.values()])


def page_address(driver: WebDriver, plan: Plan) -> str:
    """Only its site, if it cannot be searched for secrets."""
    url = driver.current_url
    return url if learn_secrets(driver, plan, [url]) else urljoin(url, "/")
