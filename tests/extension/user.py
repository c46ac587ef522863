"""A person at a browser that has the real extension and the real host."""

from contextlib import contextmanager, suppress

import pytest
from selenium.common.exceptions import (
    DetachedShadowRootException,
    NoSuchElementException,
    StaleElementReferenceException,
    TimeoutException,
    WebDriverException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from surefoot.browsers.with_extension import extension_id, start_with_extension
from surefoot.installing import registration

WAIT_SECONDS = 20
POLL_SECONDS = 0.05  # Each look takes the processor from what it waits for.
HUNG_SECONDS = 40
CENTRE = (
    "const box = arguments[0].getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]"
)
INNER_CORNER = """
const [frame] = arguments, box = frame.getBoundingClientRect();
return [box.x + frame.clientLeft, box.y + frame.clientTop];
"""
OPEN_POPUP = """
return (async () => {
  const [page] = await chrome.tabs.query({ index: 0 });
  await chrome.tabs.update(page.id, { active: true });
  // Not awaited: the driver may have to attend to the new popup before it can finish loading.
  setTimeout(() => chrome.action.openPopup());
})();
"""
ASK_WORKER = """return chrome.tabs.query({ index: 0 })
  .then(([{ id }]) => chrome.runtime.sendMessage({ tab: id, ...arguments[0] }))"""
# Both go after a few seconds, which a loaded machine may need to get to its next look.
KEEP_TOASTS = "document.getElementById('toast').replaceChildren = () => {}"
KEEP_OUTLINES = """return chrome.tabs.query({ index: 0 }).then(([{ id }]) => chrome.scripting.executeScript({
  target: { tabId: id, allFrames: true },
  func: () => {
    const set = setTimeout;
    globalThis.setTimeout = (work, delay, ...rest) => (delay >= 4000 ? 0 : set(work, delay, ...rest));
  },
}))"""


@contextmanager
def user_at_browser(folder, *, headless=True, with_host=True, grant_all_sites=True, extension=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUREFOOT_HOME", str(folder / "home"))
        driver = start_with_extension(folder / "profile", headless=headless, grant_all_sites=grant_all_sites)
    driver.command_executor.client_config.timeout = HUNG_SECONDS
    with driver:
        user = User(driver, folder, extension or extension_id())
        if with_host:
            user.install_host()
        yield user


class User:
    def __init__(self, driver, folder, extension):
        self.driver, self.folder, self.home = driver, folder, folder / "home"
        self.page = driver.current_window_handle
        # Selenium cannot click the toolbar, so a second tab of the extension's own opens the popup.
        driver.switch_to.new_window("tab")
        driver.get(f"chrome-extension://{extension}/manifest.json")
        self.extension_tab = driver.current_window_handle
        self.to_page()

    def install_host(self):
        (place,) = places = registration.places(self.folder / "profile")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SUREFOOT_HOME", str(self.home))
            registration.register(places)
        noting_pid = f"\necho $$ > '{self.folder}/host.pid'\nexec "
        place.launcher.write_text(place.launcher.read_text().replace("\nexec ", noting_pid))

    def host_pid(self):
        return int((self.folder / "host.pid").read_text())

    def has_other_host_than(self, pid):
        return (self.folder / "host.pid").read_text().strip() not in ("", str(pid))

    @contextmanager
    def worker_stopped(self):
        """Stops the service worker. Afterwards, waits until a new one has started a host."""
        host, send = self.host_pid(), self.driver.execute_cdp_cmd
        send("ServiceWorker.enable", {})
        send("ServiceWorker.stopAllWorkers", {})
        yield
        self.wait(lambda: self.has_other_host_than(host))

    def wait(self, condition):
        passing = (DetachedShadowRootException, NoSuchElementException, StaleElementReferenceException)
        return WebDriverWait(self.driver, WAIT_SECONDS, POLL_SECONDS, passing).until(lambda _: condition())

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def sees(self, selector, text):
        try:
            self.wait(lambda: text in self.driver.find_element(By.CSS_SELECTOR, selector).text)
        except TimeoutException:
            pytest.fail(f"No {text!r} in {selector}. The window says: {self.find('body').text!r}")

    def run(self, script, *args):
        return self.driver.execute_script(script, *args)

    def run_in_extension(self, script, *args):
        self.driver.switch_to.window(self.extension_tab)
        return self.run(script, *args)

    def worker_reply(self, type, **fields):
        """What a button of the popup asks, without the time that it takes to open the popup."""
        return self.run_in_extension(ASK_WORKER, {"type": type, **fields})

    def ask_worker(self, type, **fields):
        reply = self.worker_reply(type, **fields)
        assert "problem" not in reply, reply
        return reply.get("result")

    def ask_host(self, type, **fields):
        return self.ask_worker("host", request={"type": type, **fields})

    def to_page(self):
        self.driver.switch_to.window(self.page)

    def visit(self, url):
        self.to_page()
        self.driver.get(url)

    def target_at(self, address):
        targets = self.driver.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]
        return next((each["targetId"] for each in targets if each["url"].endswith(address)), None)

    def to_popup(self, address="popup.html"):
        self.wait(lambda: self.target_at(address) in self.driver.window_handles)
        self.driver.switch_to.window(self.target_at(address))
        self.find("#chain > *, #problem > *")
        self.run(KEEP_TOASTS)

    def keep_outlines(self):
        """For the page that is shown now."""
        self.run_in_extension(KEEP_OUTLINES)

    def open_popup(self):
        self.driver.switch_to.window(self.extension_tab)
        self.wait(lambda: not self.target_at("popup.html"))
        self.run(OPEN_POPUP)
        self.to_popup()

    @contextmanager
    def side_panel(self):
        self.open_popup()
        self.find("#dock").click()
        self.to_page()
        self.to_popup("?panel")
        try:
            yield
        finally:
            self.to_popup("?panel")
            self.run("setTimeout(close)")
            self.to_page()
            self.wait(lambda: not self.target_at("?panel"))

    def click_closing_popup(self, selector):
        popup, button = self.driver.current_window_handle, self.find(selector)
        # The popup may be gone before the driver has finished its click. If it stays, the wait fails.
        with suppress(WebDriverException):
            button.click()
        self.wait(lambda: popup not in self.driver.window_handles)
        self.to_page()

    def start_picking(self, url):
        self.visit(url)
        self.ask_worker("start_picking")
        self.to_page()

    @contextmanager
    def inside(self, frames):
        """Enters frames, given as selectors or as functions that find them. Yields the way from the top."""
        left = top = 0
        try:
            for frame in frames:
                element = frame() if callable(frame) else self.find(frame)
                x, y = self.run(INNER_CORNER, element)
                left, top = left + x, top + y
                self.driver.switch_to.frame(element)
            yield left, top
        finally:
            if frames:
                self.driver.switch_to.default_content()

    def centre_of(self, target, frames=()):
        with self.inside(frames) as (left, top):
            x, y = self.run(CENTRE, self.find(target) if isinstance(target, str) else target)
        return round(left + x), round(top + y)

    def point_at(self, spot, *, click=False):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*spot)
        (actions.click() if click else actions).perform()

    def hover(self, target, frames=()):
        """Moves over the target until it is highlighted: a frame starts picking a moment after its parent."""
        spot = self.centre_of(target, frames)

        def highlighted():
            self.point_at(spot)
            return self.drawn(".target", frames)

        self.wait(highlighted)
        return spot

    def click(self, target, frames=()):
        self.point_at(self.hover(target, frames), click=True)

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def drawn(self, selector, frames=()):
        """The parts of Surefoot's overlay."""
        with self.inside(frames):
            overlays = self.find_all("surefoot-overlay")
            return overlays[0].shadow_root.find_elements(By.CSS_SELECTOR, selector) if overlays else []

    def overlay_says(self, selector, text):
        self.wait(lambda: any(text in each.get_property("textContent") for each in self.drawn(selector)))

    def card_says(self, text):
        self.overlay_says(".card", text)

    def choose_dialect(self, dialect):
        Select(self.find("#dialect")).select_by_value(dialect)
        self.find(f'#chain ol[data-dialect="{dialect}"]')

    def locator_labelled(self, label):
        return self.find(f'#chain .locator[aria-label="{label}"]')
