"""A project whose Python tests are traced in this process, and learnt and repaired with one shared browser."""

import runpy
import textwrap
from contextlib import suppress

from playwright.sync_api import Error, expect

from surefoot.healing.patch import make_patch
from surefoot.healing.review.from_outcomes import review_of
from surefoot.healing.selection import EVERY_HEAL
from surefoot.model.settings import Settings
from surefoot.traces.capturing import Captures
from surefoot.traces.learning import learn_from
from surefoot.traces.memory import Memory
from surefoot.traces.page import TracedPages
from surefoot.traces.project import Project
from surefoot.traces.repairing import TraceRepair
from surefoot.traces.trace import open_trace
from tests.traces import node_suite


class Traced(node_suite.Project):
    def __init__(self, folder, browser, offline, site):
        super().__init__(folder)
        self.browser, self.offline, self.site = browser, offline, site

    def script(self, body, name="test_it.py"):
        self.write(name, f"def test(page):\n{textwrap.indent(textwrap.dedent(body).strip(), '    ')}\n")

    def record(self, html, name="test_it.py", wait=5000):
        """Whether the test passed, and its trace."""
        path, passed = self.folder / "traces" / f"{name}.zip", False
        with self.browser.new_context() as context:
            context.tracing.start(snapshots=True)
            page = context.new_page()
            page.goto(self.site.put(f'<meta charset="utf-8">{html}'))
            page.set_default_timeout(wait)
            expect.set_options(timeout=wait)
            with suppress(Error, AssertionError):
                runpy.run_path(str(self.folder / name), {"expect": expect, "Error": Error})["test"](page)
                passed = True
            expect.set_options(timeout=None)
            context.tracing.stop(path=path)
        return passed, path

    def learn(self, html, name="test_it.py"):
        passed, path = self.record(html, name)
        assert passed
        with open_trace(path) as trace:
            return learn_from(self._pages(trace), Project(self.folder), Captures(), relearn=False)

    def fail(self, html, name="test_it.py"):
        passed, path = self.record(html, name, wait=700)
        assert not passed
        return path

    def repair(self, *paths, selection=EVERY_HEAL):
        """Writes the patch, and gives the review's entries."""
        project, outcomes = Project(self.folder), []
        for path in paths:
            with open_trace(path) as trace:
                outcomes.append(TraceRepair(self._pages(trace), project, Memory(self.folder)).outcome())
        outcomes[0].modules = project.modules
        patch = make_patch(self.folder, outcomes, selection, needs_proof=False)
        entries = review_of(self.folder, outcomes, patch).entries
        for file, text in patch.texts.items():
            self.write(file, text)
        return entries

    def round(self, body, before, after):
        self.script(body)
        self.learn(before)
        return self.repair(self.fail(after))

    def _pages(self, trace):
        return TracedPages(trace, lambda: self.offline, Settings())
