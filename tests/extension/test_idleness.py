"""What runs on a page where Surefoot is not in use, as the browser's own profiler counts it."""

from contextlib import contextmanager

from selenium.webdriver import Keys

PAGE = "<input autofocus> <button>Quiet</button>"


@contextmanager
def functions_run(user):
    """Yields a list, which afterwards holds those of the extension that ran in the page meanwhile."""
    user.to_page()
    send, names = user.driver.execute_cdp_cmd, []
    send("Profiler.enable", {})
    send("Profiler.startPreciseCoverage", {"callCount": True})
    send("Profiler.takePreciseCoverage", {})
    yield names
    user.to_page()
    for script in send("Profiler.takePreciseCoverage", {})["result"]:
        if script["url"].startswith("chrome-extension:"):
            ran = (each for each in script["functions"] if each["ranges"][0]["count"])
            names += [f"{script['url'].rpartition('/')[2]} {each['functionName']}" for each in ran]
    send("Profiler.disable", {})


def use(user):
    user.point_at(user.centre_of("input"), click=True)
    user.press("hi", Keys.ENTER)
    user.run("history.pushState(null, '', '#on')")


def has_scripts(user):
    return user.run_in_extension("""return chrome.tabs.query({ index: 0 })
        .then(([{ id }]) => chrome.scripting.executeScript({ target: { tabId: id }, func: () => typeof framePage }))
        .then(([{ result }]) => result !== "undefined")""")


def test_nothing_runs_before_surefoot_is_used_or_after_a_recording_has_stopped(recorder, user, site):
    url = site.put(PAGE)
    user.visit(url)  # Away from the last test's page, whose scripts run as it is left.
    with functions_run(user) as before:
        user.visit(url)
        use(user)
        user.open_popup()
    assert (before, has_scripts(user)) == ([], False)

    with functions_run(user) as during:
        recorder.start_directly()
        use(user)
    assert "typing.js keydown" in during
    recorder.stop_and_load()

    def is_quiet():
        with functions_run(user) as after:
            use(user)
        return after == []

    user.wait(is_quiet)  # The page hears of the end a moment later.
    user.visit(url)
    assert not has_scripts(user)


def test_nothing_runs_after_picking_is_left(user, site):
    with functions_run(user) as during:
        user.start_picking(site.put(PAGE))
        user.click("button")
        user.card_says("Quiet")
        user.press(Keys.ESCAPE)
    assert "picker.js pick" in during
    user.ask_worker("stop_picking")
    with functions_run(user) as after:
        use(user)
    assert after == []
