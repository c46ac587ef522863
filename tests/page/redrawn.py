"""A cheaper `page` for a module of many small pages: writing a document costs a fraction of loading one."""

import re

_NEEDS_A_LOAD = re.compile(r"<script|<i?frame|http-equiv|src=", re.IGNORECASE)


class Redrawn:
    """For a module-scoped fixture, in a module that leaves the page only through `show`."""

    def __init__(self, page):
        self.driver, self.element, self._load = page.driver, page.element, page.show
        self._is_inert = False

    def show(self, html):
        # A window keeps its scripts and its policy when its document is written anew.
        was_inert, self._is_inert = self._is_inert, not _NEEDS_A_LOAD.search(html)
        if was_inert and self._is_inert:
            self.driver.execute_script(
                "document.open(); document.write('<!doctype html>', arguments[0]); document.close()", html
            )
        else:
            self._load(html)
