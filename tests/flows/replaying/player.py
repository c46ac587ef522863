"""Builds flows, and replays them in a shared browser."""

from functools import cache
from threading import Event

import surefoot
from surefoot.flows.file import save_flow
from surefoot.flows.flow import Flow, target_for
from surefoot.flows.replaying.plan import Options, plans_for
from surefoot.flows.replaying.runner import replay_flow
from surefoot.flows.steps import Navigate, Target
from surefoot.model.locator import Css, Locator
from surefoot.settings import load_settings


def css(*selectors, **way):
    """A target as an import gives it."""
    return Target(locators=[Locator(Css(each), **way) for each in selectors])


def write_flow(path, site, *steps, start="/", **fields):
    save_flow(Flow(name=path.stem, base_url=site.origin, steps=(Navigate(url=start), *steps), **fields), path)
    return path


@cache
def _recorded(driver, site, html, selectors):
    """Many tests start from the same page."""
    driver.get(site.put(html))
    return [
        target_for(surefoot.capture(driver, driver.find_element("css selector", each))) for each in selectors
    ]


class Player:
    def __init__(self, session, site, path):
        self.session, self.driver, self.site, self.path = session, session._driver, site, path

    def record(self, html, *selectors):
        targets = _recorded(self.driver, self.site, html, selectors)
        return targets if len(targets) > 1 else targets[0]

    def play(self, html, *steps, **options):
        self.site.put(html)
        write_flow(self.path, self.site, *steps)
        return self.again(**options)

    def again(self, **options):
        (plan,) = plans_for([self.path], Options(**{"timeout": 0.5, "patience": 0.1} | options))
        return replay_flow(self.session, plan, load_settings(), Event(), lambda *_: None)

    def passes(self, html, *steps, **options):
        result = self.play(html, *steps, **{"timeout": 5} | options)
        assert result.status == "passed", result.message or result.steps

    def read(self, expression):
        self.driver.switch_to.default_content()
        return self.driver.execute_script(f"return {expression}")
