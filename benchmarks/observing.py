"""Shows frozen pages in a browser that reaches no network."""

import gzip
import os
import tempfile
from pathlib import Path

from selenium.webdriver import Chrome

from surefoot.browsers import script
from surefoot.browsers.launch import start_browser
from surefoot.browsers.via_selenium import SeleniumFrame

_VIEWPORT = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}
_OFFLINE = '--disable-gpu --disable-quic "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"'
# The refs of the labelled elements and of everything inside them.
_RIGHT_REFS = """(api, paths) => {
    const childrenOf = (each) => [...each.children, ...(each.shadowRoot?.children ?? [])];
    const whole = (each) => [each, ...childrenOf(each).flatMap(whole)];
    const labelled = paths.map((path) => document.evaluate(path, document, null, 9).singleNodeValue);
    return labelled.flatMap(whole).map(api.ref);
}"""


def stay_offline() -> None:
    os.environ.setdefault("SUREFOOT_BROWSER_ARGS", _OFFLINE)


def offline_browser() -> Chrome:
    stay_offline()
    driver = start_browser()
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", _VIEWPORT)
    return driver


def show(driver: Chrome, file: Path) -> None:
    markup = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(markup.decode(), "utf-8-sig")
        driver.get(page.as_uri())
    driver.execute_script("return document.fonts.ready.then(() => null)")


def right_refs(frame: SeleniumFrame, path: str | None, also: list[str]) -> frozenset[int]:
    return frozenset(script.run(frame.evaluate, _RIGHT_REFS, [path, *also] if path else []))
