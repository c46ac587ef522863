"""A person who records a flow, with real input and through the real popup."""

from contextlib import suppress
from functools import partial

from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys

from surefoot.flows.file import load_flow

SCROLL_TO = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })"
PAGE_IS_BUSY = "your last typing is still in it"


class Recorder:
    """Targets are CSS selectors or elements. `frames` is as in `User.inside`."""

    def __init__(self, user):
        self.user, self.driver = user, user.driver

    def open_flows(self):
        self.user.open_popup()
        if not self.user.find_all("body.flows"):  # During a recording it opens there.
            self.user.find("#show-flows").click()

    def press_in_popup(self, selector, *, closes):
        self.open_flows()
        self.user.wait(lambda: self.user.find(selector).is_displayed())
        if closes:
            self.user.click_closing_popup(selector)
        else:
            self.user.find(selector).click()

    def close_popup(self):
        self.driver.close()
        self.user.to_page()

    def start(self, url):
        self.user.visit(url)
        self.press_in_popup("#record", closes=True)

    def start_directly(self, url=None):
        """Without the popup, for tests that are about the page."""
        if url:
            self.user.visit(url)
        self.user.ask_worker("start_recording")
        self.wait_for_step("go to")

    def wait_for_step(self, words):
        recording = self.recording_id()
        steps = partial(self.user.ask_host, "steps", recording=recording)
        self.user.wait(lambda: any(words in step["words"] for step in steps()["steps"]))
        self.user.to_page()

    def recording_id(self):
        return self.user.run_in_extension("return chrome.storage.session.get('recording')")["recording"]["id"]

    def toggle_pause(self, status):
        self.press_in_popup("#pause", closes=False)
        self.user.sees("#recording-status", status)
        self.close_popup()

    def stop(self):
        """Returns the path of the saved flow."""
        self.press_in_popup("#stop", closes=False)
        self.user.sees("#toast", "Saved")
        self.close_popup()
        return max((self.user.home / "flows").glob("*.json"), key=lambda path: path.stat().st_mtime_ns)

    def stop_and_load(self):
        """Without the popup, too."""
        while PAGE_IS_BUSY in str(reply := self.user.worker_reply("stop_recording")):
            self.user.to_page()
            self.user.run("")  # Returns once the page is free.
        assert "problem" not in reply, reply
        self.user.to_page()
        return load_flow(self.user.home / "flows" / f"{reply['result']}.json")

    def pointer_at(self, target, frames=()):
        if not frames:
            self.user.run(SCROLL_TO, self.user.find(target) if isinstance(target, str) else target)
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*self.user.centre_of(target, frames))
        return actions

    def click(self, target, frames=()):
        self.pointer_at(target, frames).click().perform()

    def click_through(self, target):
        """Clicks, and waits for the page that follows."""
        self.leave_by(lambda: self.click(target))

    def leave_by(self, action):
        self.user.run("window.isOld = true")
        action()

        def has_arrived():
            with suppress(WebDriverException):  # A page that is leaving may not answer.
                return self.user.run("return !window.isOld && document.readyState === 'complete'")

        self.user.wait(has_arrived)

    def fill(self, target, text, frames=()):
        """Types over what is there."""
        actions = self.pointer_at(target, frames).click()
        actions.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys(text).perform()

    def select(self, target, label):
        """By keyboard, because the driver's click on an option is a scripted event."""
        (self.user.find(target) if isinstance(target, str) else target).send_keys(label)

    def drag(self, source, destination):
        x, y = self.user.centre_of(destination)
        actions = self.pointer_at(source).click_and_hold().move_by_offset(6, 6)
        actions.w3c_actions.pointer_action.move_to_location(x - 2, y).move_to_location(x, y)
        actions.release().perform()

    def pick(self, purpose, target, frames=()):
        """Adds a hover, or an assertion: visible, absent, text or value."""
        self.press_in_popup(f"[data-purpose={purpose}]", closes=True)
        self.point_out(target, frames)

    def pick_directly(self, purpose, target):
        self.user.ask_worker("add_step", purpose=purpose)
        self.point_out(target)

    def point_out(self, target, frames=()):
        self.user.to_page()
        self.user.card_says("Esc")
        self.user.click(target, frames)
        self.user.wait(lambda: not self.user.find_all("surefoot-overlay"))

    def answer_dialog(self, *, accept=True, text=""):
        """In the open popup or panel."""
        self.user.find("#add-dialog").click()
        self.user.find("#answer").send_keys(text)
        self.user.find("#accept" if accept else "#dismiss").click()
        self.user.sees("#steps .step:last-child", "the dialog")
        self.user.wait(lambda: not self.user.find("#dialog").is_displayed())
