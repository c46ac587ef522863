"""The functions that an exported Selenium test may need, by name."""

from surefoot.flows.exporting.source import by_name

DEFINITIONS = by_name('''
@pytest.fixture
def driver(monkeypatch):
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    options = webdriver.ChromeOptions()
    options.binary_location = installed_browser() or ""
    options.add_argument("--window-size=1280,900")
    if not os.environ.get("HEADED"):
        options.add_argument("--headless=new")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root with its sandbox on.
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as chrome:
        yield chrome

def element(by, value, *, frame=None, host=None):
    """Returns a function that finds the element afresh, in its frame or its host's shadow root."""

    def find(driver):
        if host:
            return host(driver).shadow_root.find_element(by, value)
        if frame:
            driver.switch_to.frame(frame(driver))
        else:
            driver.switch_to.default_content()
        return driver.find_element(by, value)

    return find

def wait_until(driver, condition, message):
    not_yet = [
        exceptions.ElementClickInterceptedException,
        exceptions.ElementNotInteractableException,
        exceptions.NoSuchShadowRootException,
        exceptions.StaleElementReferenceException,
    ]
    return WebDriverWait(driver, TIMEOUT, 0.1, not_yet).until(lambda _: condition(), message)

def ready(driver, find):
    def usable():
        found = find(driver)
        return found.is_displayed() and found.is_enabled() and found

    return wait_until(driver, usable, "The element is missing, hidden or disabled.")

def click(driver, find):
    wait_until(driver, lambda: ready(driver, find).click() or True, "The element is covered.")

def point_at(driver, find):
    found = ready(driver, find)
    driver.execute_script("arguments[0].scrollIntoView({block: 'nearest', behavior: 'instant'})", found)
    return ActionChains(driver, duration=0).move_to_element(found)

def middle_click(actions):
    actions.w3c_actions.pointer_action.click(button=MouseButton.MIDDLE)
    return actions

@contextmanager
def holding(driver, *keys):
    for key in keys:
        ActionChains(driver).key_down(key).perform()
    yield
    for key in keys:
        ActionChains(driver).key_up(key).perform()

def fill(driver, find, text, *, append=False):
    field = ready(driver, find)
    if field.get_attribute("type") in ("color", "date", "datetime-local", "month", "range", "time", "week"):
        # The keys that these take depend on the locale.
        set_value = """const [field, text] = arguments;
            Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, text);
            for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true}));"""
        driver.execute_script(set_value, field, text)
        return
    driver.execute_script("arguments[0].focus(); document.execCommand('selectAll')", field)
    keys = ActionChains(driver).send_keys(Keys.ARROW_RIGHT if append else Keys.DELETE)
    if text.isprintable():
        keys.send_keys(text).perform()
    else:  # Selenium would read some of its characters as keys.
        keys.perform()
        driver.execute_script("document.execCommand('insertText', false, arguments[0])", text)

def choose(driver, find, select_by, *options):
    def chosen():
        select = Select(ready(driver, find))
        if select.is_multiple:
            select.deselect_all()
        for option in options:
            select_by(select, option)
        return True

    wait_until(driver, chosen, "The list has no such option.")

def set_checked(driver, find, checked):
    def is_set():
        box = find(driver)
        return (box.is_selected() or box.get_attribute("aria-checked") == "true") == checked

    ready(driver, find)
    if not is_set():
        click(driver, find)
    wait_until(driver, is_set, "The click did not change the box.")

def drag(driver, find, find_goal):
    goal = ready(driver, find_goal)
    # A drag starts only after the pointer has moved, and a drop needs a move over the goal.
    held = point_at(driver, find).click_and_hold().move_by_offset(5, 5)
    held.move_to_element(goal).move_by_offset(1, 0).release().perform()

def upload(driver, find, *names):
    field = wait_until(driver, lambda: find(driver), "The file input is missing.")
    field.send_keys("\\n".join(str((FILES / name).resolve()) for name in names))

def answer_dialog(driver, answer):
    """True accepts, False dismisses, and text goes into a prompt."""
    dialog = WebDriverWait(driver, TIMEOUT).until(expected_conditions.alert_is_present(), "No dialog opened.")
    if isinstance(answer, str):
        dialog.send_keys(answer)
    if answer is False:
        dialog.dismiss()
    else:
        dialog.accept()

def switch_to_tab(driver, tabs, number):
    """Tabs count from 0, in the order of opening."""

    def is_open():
        tabs.extend(handle for handle in driver.window_handles if handle not in tabs)
        return len(tabs) > number

    wait_until(driver, is_open, "The tab did not open.")
    driver.switch_to.window(tabs[number])

def open_tab(driver, tabs):
    handles = driver.window_handles
    tabs.extend(handle for handle in handles if handle not in tabs)
    driver.switch_to.window(handles[0])  # The current tab may have been closed.
    driver.switch_to.new_window("tab")
    tabs.append(driver.current_window_handle)

def expect_visible(driver, find):
    wait_until(driver, lambda: find(driver).is_displayed(), "The element is missing or hidden.")

def expect_absent(driver, find):
    def is_absent():
        try:
            return not find(driver).is_displayed()
        except exceptions.NoSuchElementException:
            return True

    wait_until(driver, is_absent, "The element is still visible.")

def expect_text(driver, find, text):
    wait_until(driver, lambda: find(driver).text.split() == text.split(), "The element has other text.")

def expect_value(driver, find, value):
    wait_until(driver, lambda: find(driver).get_property("value") == value, "The field has another value.")

def expect_url(driver, url):
    wait_until(driver, lambda: driver.current_url == url, "The page has another address.")

def expect_url_with_any_query(driver, url):
    wanted = without_query(url)
    wait_until(driver, lambda: without_query(driver.current_url) == wanted, "The page has another address.")
''')

IMPORTS = {
    "webdriver": "from selenium import webdriver",
    "exceptions": "from selenium.common import exceptions",
    "ActionChains": "from selenium.webdriver.common.action_chains import ActionChains",
    "MouseButton": "from selenium.webdriver.common.actions.mouse_button import MouseButton",
    "By": "from selenium.webdriver.common.by import By",
    "Keys": "from selenium.webdriver.common.keys import Keys",
    "expected_conditions": "from selenium.webdriver.support import expected_conditions",
    "Select": "from selenium.webdriver.support.select import Select",
    "WebDriverWait": "from selenium.webdriver.support.wait import WebDriverWait",
}
