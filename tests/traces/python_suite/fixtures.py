import os
import shlex

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture
def page(request):
    with sync_playwright() as playwright:
        flags = shlex.split(os.environ["SUREFOOT_BROWSER_ARGS"])
        browser = playwright.chromium.launch(executable_path=os.environ["CHROMIUM"], args=flags)
        context = browser.new_context(base_url=os.environ["SHOP_URL"])
        context.set_default_timeout(int(os.environ["WAIT"]))
        context.set_default_navigation_timeout(30_000)
        expect.set_options(timeout=int(os.environ["WAIT"]))
        context.tracing.start(snapshots=True)
        yield context.new_page()
        context.tracing.stop(path=f"test-results/{request.node.name}.zip")
