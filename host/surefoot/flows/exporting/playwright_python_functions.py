"""The functions that an exported Playwright test in Python may need, by name."""

from surefoot.flows.exporting.source import by_name

DEFINITIONS = by_name(r'''
@pytest.fixture
def page():
    """An installed Chrome or Chromium, or else Playwright's. With pytest-playwright, delete this."""
    with sync_playwright() as playwright:
        path = installed_browser()
        has_own = Path(playwright.chromium.executable_path).exists()
        browser = playwright.chromium.launch(
            executable_path=path,
            channel=None if path or has_own else "chrome",
            headless=not os.environ.get("HEADED"),
        )
        context = browser.new_context(viewport={"width": 1280, "height": 900})
        context.set_default_timeout(TIMEOUT * 1000)
        yield context.new_page()
        browser.close()

def follow_tabs(page):
    """Returns a function that waits for a tab. Tabs count from 0, in the order of opening."""
    tabs = [page]
    page.context.on("page", lambda opened: tabs.append(opened))

    def tab(number):
        while len(tabs) <= number:
            page.context.wait_for_event("page")
        return tabs[number]

    return tab

@contextmanager
def answering(page, *answers):
    """Expects a dialog for each answer, and perhaps its text. True accepts, False dismisses, and text is typed."""
    said = []

    def respond(dialog):
        answer = answers[len(said)][0] if len(said) < len(answers) else False
        said.append(dialog.message)
        if answer is False:
            dialog.dismiss()
        else:
            dialog.accept(dialog.default_value if answer is True else answer)

    page.on("dialog", respond)
    yield
    while len(said) < len(answers):
        page.wait_for_event("dialog")
    page.remove_listener("dialog", respond)
    for message, (_, *wanted) in zip(said, answers):
        assert not wanted or message.split() == wanted[0].split()

def watch_work(page):
    page.context.add_init_script("(" + WATCH_WORK + ")()")

def settle(page, *, quiet, timers):
    """Waits for requests, for timers of up to so many seconds, and then for that long a quiet."""
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline and not page.is_closed():
        with suppress(Error):  # Another page may be loading.
            if page.evaluate(IS_SETTLED, [quiet, timers]):
                return
        time.sleep(0.05)

def until(look):
    """Repeats a script in the page while it answers with a text, which says what is in the way."""
    deadline = time.monotonic() + TIMEOUT
    while True:
        try:
            answer = look()
            obstacle = answer.json_value()
        except Error as error:
            obstacle = error.message
        if not isinstance(obstacle, str):
            return answer
        if time.monotonic() > deadline:
            pytest.fail(obstacle)
        time.sleep(0.05)

def run_on(locator, script, argument):
    return until(lambda: locator.evaluate_handle(script, argument))

def one_of(locators, *, name="", text="", first_binds=False, hidden=False):
    """The element that these alternatives agree on. With a name, the first of them goes by that name."""

    def look():
        matches = [each.element_handles() for each in locators]
        if not any(matches):
            raise Error(f"Nothing matches {locators}.")
        rules = {"name": name, "text": text, "firstIsNamed": True, "firstBinds": first_binds, "hidden": hidden}
        return next(filter(None, matches))[0].evaluate_handle(AGREED, {"matches": matches, **rules})

    place, nth = until(look).json_value()
    return locators[place].nth(nth)

def aim(locator, purpose, spot=None, stay=False):
    """The element that the pointer really hits, such as a styled checkbox's label, and where."""

    def look():
        answer = locator.evaluate_handle(AIM, {"purpose": purpose, "spot": spot, "stay": stay})
        if answer.json_value() == "The element is covered by what the pointer rests on." and purpose != "drop":
            locator.page.mouse.move(0, 0)  # A menu or a toast stays while the pointer rests on it.
        return answer

    answer = until(look)
    place = answer.json_value()
    return place and (answer.get_property("surface").as_element(), place)

def click(locator, *, spot=None, **options):
    if found := aim(locator, "click", spot):
        surface, place = found
        surface.click(position=place["position"], **options)

def point_on(locator, purpose, spot=None, stay=False):
    if found := aim(locator, purpose, spot, stay):
        box, offset = found[0].bounding_box(), found[1]["offset"]
        return box["x"] + offset["x"], box["y"] + offset["y"]

def hover(locator):
    locator.page.mouse.move(*point_on(locator, "hover"))

def move_through(page, points):
    for point in way_through(points):
        page.mouse.move(*point)
        page.wait_for_timeout(15)

def drag(locator, goal, *, spot=None, goal_spot=None):
    page = locator.page
    aim(goal, "drop", goal_spot)
    x, y = point_on(locator, "drag", spot)
    end = point_on(goal, "drop", goal_spot, stay=True)  # A sortable list shifts once the drag has begun.
    page.mouse.move(x, y)
    page.mouse.down()
    if not end:
        page.mouse.move(x + 12, y, steps=3)
        end = point_on(goal, "drop", goal_spot)
    move_through(page, [(x, y), end])
    page.wait_for_timeout(100)
    page.mouse.move(*end)
    page.mouse.up()

def drag_by(locator, path, *, spot=None):
    x, y = point_on(locator, "drag", spot)
    locator.page.mouse.move(x, y)
    locator.page.mouse.down()
    move_through(locator.page, [(x, y), *((x + right, y + down) for right, down in path)])
    locator.page.mouse.up()

def scroll(locator, position):
    locator.evaluate(SCROLL, position)

def fill(locator, text, *, append=False, by_keys=False):
    """Types over the field's text, key by key."""
    keyboard, answer = locator.page.keyboard, run_on(locator, START_TYPING, {"text": text, "append": append})
    if not (start := answer.json_value()):
        return
    field = answer.get_property("field")
    if start["selectsByKeys"]:
        keyboard.press("ControlOrMeta+a")
    if not (text or append):
        keyboard.press("Delete")
    # A tab or a line break must not act as a key, and an editor would indent each typed line.
    for keys, others in [("", text)] if "\n" in text else re.findall("([ -~]+)|([^ -~]+)", text):
        keyboard.type(keys) if keys else keyboard.insert_text(others)
    with suppress(Error):  # The typing may have led to another page.
        if not (append or by_keys) and field.evaluate(WAS_GARBLED, text):
            keyboard.insert_text(text)

@contextmanager
def ending_with(locator, shows, text):
    """Fails unless the control shows this afterwards. Its locator may no longer match by then."""
    held = locator.element_handle()
    yield locator
    deadline = time.monotonic() + TIMEOUT
    with suppress(Error):  # The step may have led to another page.
        while (obstacle := held.evaluate(SHOWS, {"shows": shows, "text": text, "ifAny": True})) is not True:
            assert time.monotonic() < deadline, obstacle
            time.sleep(0.05)

def set_checked(locator, checked):
    tick = str(checked).lower()
    if locator.evaluate(SHOWS, {"shows": "tick", "text": tick}) is not True:
        with ending_with(locator, "tick", tick):
            click(locator)

def expect_checked(locator, checked):
    run_on(locator, SHOWS, {"shows": "tick", "text": str(checked).lower()})

def expect_selected(locator, by, option, selected):
    run_on(locator, IS_CHOSEN, {"by": by, "option": option, "selected": selected})
''')
