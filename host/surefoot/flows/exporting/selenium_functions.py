"""The functions that an exported Selenium test may need, by name."""

from surefoot.flows.exporting.page_scripts import IS_VISIBLE
from surefoot.flows.exporting.source import by_name

_SOURCE = r'''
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
    """Returns a function that finds the matches afresh, in their frame or their host's shadow root."""

    def matches(driver):
        if host:
            return only(driver, host).shadow_root.find_elements(by, value)
        enter(driver, frame)
        return driver.find_elements(by, value)

    matches.frame = host.frame if host else frame
    return matches

def one_of(finders, *, name="", text="", first_binds=False, hidden=False):
    """The same for the element that these alternatives agree on."""

    def matches(driver):
        found = [find(driver) for find in finders]
        rules = {"matches": found, "name": name, "text": text, "firstBinds": first_binds, "hidden": hidden}
        answer = run(driver, AGREED, None, rules)
        if isinstance(answer, str):
            raise exceptions.NoSuchElementException(answer)
        return [found[answer[0]][answer[1]]]

    matches.frame = finders[0].frame
    return matches

def enter(driver, frame):
    if frame:
        driver.switch_to.frame(only(driver, frame))
    else:
        driver.switch_to.default_content()

def run(driver, script, *arguments):
    return driver.execute_script(f"return ({script})(...arguments)", *arguments)

def is_visible(driver, found):
    """Selenium's own answer is no for a transparent element, such as the input of a styled control."""
    return run(driver, """<IS_VISIBLE>""", found)

def only(driver, find):
    """The one match, or the one that is visible. It never takes the first of several."""
    found = find(driver)
    usable = found if len(found) == 1 else [each for each in found if is_visible(driver, each)]
    if len(usable) != 1:
        raise exceptions.NoSuchElementException(f"The locator matches {len(found)} elements.")
    return usable[0]

def until(look):
    """Repeats a look while it answers with a text, which says what is in the way."""
    deadline = time.monotonic() + TIMEOUT
    while True:
        try:
            answer = look()
        except (
            exceptions.JavascriptException,
            exceptions.NoSuchElementException,
            exceptions.NoSuchFrameException,
            exceptions.NoSuchShadowRootException,
            exceptions.StaleElementReferenceException,
        ) as error:
            answer = str(error.msg)
        if not isinstance(answer, str):
            return answer
        if time.monotonic() > deadline:
            pytest.fail(answer)
        time.sleep(0.05)

def run_on(driver, find, script, argument=None):
    return until(lambda: run(driver, script, only(driver, find), argument))

def point_on(driver, find, purpose, spot=None, stay=False):
    """Where the pointer reaches the element, in the top page."""

    def look():
        answer = run(driver, AIM, only(driver, find), {"purpose": purpose, "spot": spot, "stay": stay})
        if answer == "The element is covered by what the pointer rests on." and purpose != "drop":
            with mouse(driver, (0, 0)):  # A menu or a toast stays while the pointer rests on it.
                pass
        return answer

    if not (place := until(look)):
        return None
    x, y = place["x"], place["y"]
    corner = """(frame) => {
        const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
        return [box.x + frame.clientLeft + parseFloat(style.paddingLeft), box.y + frame.clientTop + parseFloat(style.paddingTop)];
    }"""
    while find := find.frame:
        left, top = run_on(driver, find, corner)
        x, y = x + left, y + top
    return x, y

@contextmanager
def mouse(driver, at):
    driver.switch_to.default_content()
    actions = ActionBuilder(driver, duration=0)
    yield actions.pointer_action.move_to_location(*map(round, at))
    with suppress(exceptions.NoSuchWindowException):  # A click may close its own tab.
        actions.perform()

def move_onto(driver, find, purpose, spot=None):
    """The page may shift as the pointer comes, such as when it leaves a menu. Then it follows."""
    last = None
    for _ in range(4):
        if (point := point_on(driver, find, purpose, spot)) == last:
            return point
        with mouse(driver, last := point):
            pass
    pytest.fail("The element moves away whenever the pointer comes to it.")

def click(driver, find, *, spot=None, button="left", count=1):
    if point := move_onto(driver, find, "click", spot):
        with mouse(driver, point) as pointer:
            number = ["left", "middle", "right"].index(button)
            for _ in range(count):
                pointer.pointer_down(number).pointer_up(number)

def hover(driver, find):
    with mouse(driver, point_on(driver, find, "hover")):
        pass

def move_through(driver, pointer, points):
    width, height = driver.execute_script("return [innerWidth, innerHeight]")
    for x, y in way_through(points):  # WebDriver cannot leave the viewport.
        pointer.move_to_location(round(min(max(x, 0), width - 1)), round(min(max(y, 0), height - 1))).pause(0.015)
    return pointer

def drag(driver, find, goal, *, spot=None, goal_spot=None):
    point_on(driver, goal, "drop", goal_spot)
    x, y = move_onto(driver, find, "drag", spot)
    end = point_on(driver, goal, "drop", goal_spot, stay=True)  # A sortable list shifts once the drag has begun.
    with mouse(driver, (x, y)) as pointer:
        move_through(driver, pointer.pointer_down(), [(x, y), aside := (x + 12, y)])
    end = end or point_on(driver, goal, "drop", goal_spot)
    with mouse(driver, aside) as pointer:
        move_through(driver, pointer, [aside, end]).pause(0.1)
        pointer.move_to_location(*map(round, end)).pause(0.1).pointer_up()  # The first move only enters the goal.

def drag_by(driver, find, path, *, spot=None):
    x, y = move_onto(driver, find, "drag", spot)
    with mouse(driver, (x, y)) as pointer:
        points = [(x, y), *((x + right, y + down) for right, down in path)]
        move_through(driver, pointer.pointer_down(), points).pointer_up()

def scroll(driver, find, position):
    run_on(driver, find, SCROLL, position)

def resize(driver, width, height):
    size = {"width": width, "height": height, "deviceScaleFactor": 0, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

def watch_work(driver):
    """In this tab, from now on."""
    driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": "(" + WATCH_WORK + ")()"})
    run(driver, WATCH_WORK)

def settle(driver, *, quiet, timers):
    """Waits for requests, for timers of up to so many seconds, and then for that long a quiet."""
    deadline = time.monotonic() + TIMEOUT
    with suppress(exceptions.NoSuchWindowException):  # The tab may close itself.
        driver.switch_to.default_content()
        while time.monotonic() < deadline and not run(driver, IS_SETTLED, [quiet, timers]):
            time.sleep(0.05)

@contextmanager
def holding(driver, *keys):
    for key in keys:
        ActionChains(driver).key_down(key).perform()
    yield
    for key in keys:
        ActionChains(driver).key_up(key).perform()

def press(driver, *keys):
    """Holds them down one after another, then lets go."""
    actions = ActionChains(driver)
    for key in keys:
        actions.key_down(key)
    for key in reversed(keys):
        actions.key_up(key)
    with suppress(exceptions.NoSuchWindowException):  # A key may close its own tab.
        actions.perform()

def press_in(driver, find, *keys):
    run_on(driver, find, FOCUS)
    press(driver, *keys)

def fill(driver, find, text, *, append=False, by_keys=False):
    """Types over the field's text, key by key."""
    if not (start := run_on(driver, find, START_TYPING, {"text": text, "append": append})):
        return
    if start["selectsByKeys"]:
        press(driver, Keys.META if sys.platform == "darwin" else Keys.CONTROL, "a")
    if not (text or append):
        press(driver, Keys.DELETE)
    # A tab or a line break must not act as a key, and an editor would indent each typed line.
    for keys, others in [("", text)] if "\n" in text else re.findall("([ -~]+)|([^ -~]+)", text):
        if keys:
            ActionChains(driver).send_keys(keys).perform()
        else:
            driver.execute_cdp_cmd("Input.insertText", {"text": others})
    with suppress(exceptions.StaleElementReferenceException):
        if not (append or by_keys) and run(driver, WAS_GARBLED, start["field"], text):
            driver.execute_cdp_cmd("Input.insertText", {"text": text})

def choose(driver, find, by, *options):
    run_on(driver, find, CHOOSE, {"by": by, "options": options})

@contextmanager
def ending_with(driver, find, shows, text):
    """Fails unless the control shows this afterwards. Its locator may no longer match by then."""
    held = until(lambda: only(driver, find))
    yield find

    def look():
        try:
            enter(driver, find.frame)
            return run(driver, SHOWS, held, {"shows": shows, "text": text, "ifAny": True})
        except (exceptions.StaleElementReferenceException, exceptions.NoSuchElementException):
            return True  # The step removed it, or led to another page.
        except exceptions.NoSuchWindowException:
            return True

    until(look)

def set_checked(driver, find, checked):
    tick = str(checked).lower()
    if not until(lambda: run(driver, SHOWS, only(driver, find), {"shows": "tick", "text": tick}) is True):
        with ending_with(driver, find, "tick", tick):
            click(driver, find)

def upload(driver, find, *names):
    field = until(lambda: only(driver, find))
    field.send_keys("\n".join(str((FILES / name).resolve()) for name in names))

def answer_dialog(driver, answer, saying=None):
    """True accepts, False dismisses, and text goes into a prompt."""
    dialog = WebDriverWait(driver, TIMEOUT).until(expected_conditions.alert_is_present(), "No dialog opened.")
    assert saying is None or dialog.text.split() == saying.split()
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
        return len(tabs) > number or "The tab did not open."

    until(is_open)
    driver.switch_to.window(tabs[number])

def open_tab(driver, tabs):
    handles = driver.window_handles
    tabs.extend(handle for handle in handles if handle not in tabs)
    driver.switch_to.window(handles[0])  # The current tab may have been closed.
    driver.switch_to.new_window("tab")
    tabs.append(driver.current_window_handle)

def expect_visible(driver, find):
    until(lambda: is_visible(driver, only(driver, find)) or "The element is hidden.")

def expect_absent(driver, find):
    def look():
        with suppress(exceptions.NoSuchElementException):  # Its frame or host is gone.
            if any(is_visible(driver, each) for each in find(driver)):
                return "The element is still visible."

    until(look)

def expect_text(driver, find, text):
    def look():
        found = only(driver, find)
        # Selenium gives no text for what is transparent, or scrolled out of its box.
        shown = found.text or (is_visible(driver, found) and found.get_property("innerText")) or ""
        return shown.split() == text.split() or f"The element has other text: {shown!r}"

    until(look)

def expect_value(driver, find, value):
    until(lambda: only(driver, find).get_property("value") == value or "The field has another value.")

def expect_checked(driver, find, checked):
    run_on(driver, find, SHOWS, {"shows": "tick", "text": str(checked).lower()})

def expect_selected(driver, find, by, option, selected):
    run_on(driver, find, IS_CHOSEN, {"by": by, "option": option, "selected": selected})

def expect_url(driver, url):
    until(lambda: driver.current_url == url or "The page has another address.")

def expect_url_with_any_query(driver, url):
    until(lambda: without_query(driver.current_url) == without_query(url) or "The page has another address.")
'''
DEFINITIONS = by_name(_SOURCE.replace("<IS_VISIBLE>", IS_VISIBLE))

IMPORTS = {
    "webdriver": "from selenium import webdriver",
    "exceptions": "from selenium.common import exceptions",
    "ActionChains": "from selenium.webdriver.common.action_chains import ActionChains",
    "ActionBuilder": "from selenium.webdriver.common.actions.action_builder import ActionBuilder",
    "By": "from selenium.webdriver.common.by import By",
    "Keys": "from selenium.webdriver.common.keys import Keys",
    "expected_conditions": "from selenium.webdriver.support import expected_conditions",
    "WebDriverWait": "from selenium.webdriver.support.wait import WebDriverWait",
}
