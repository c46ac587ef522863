import pytest

from surefoot.browsers.finding import confinement, find_browser, find_driver, installed_browsers
from surefoot.errors import BrowserError
from surefoot.installing.prerequisites import provide_browser


def stock_selenium_manager(machine):
    """It has nothing offline until it has been allowed to download."""
    browser, driver = machine.browser("../cache/chrome"), machine.driver("../cache/chromedriver")
    answer = {"logs": [], "result": {"browser_path": str(browser), "driver_path": str(driver)}}
    mark = str(machine.bin / "downloaded")
    machine.selenium_manager(
        f"if '--offline' in sys.argv and not os.path.exists({mark!r}): sys.exit(69)\n"
        f"open({mark!r}, 'w'); print(json.dumps({answer!r}))"
    )
    return browser, driver


def stock_apt(machine):
    packages = {
        "chromium": (str(machine.browser("../pool/chromium")), str(machine.bin / "chromium")),
        "chromium-driver": (str(machine.driver("../pool/chromedriver")), str(machine.bin / "chromedriver")),
    }
    machine.program(
        "apt-get", f"[os.rename(*files) for name, files in {packages}.items() if name in sys.argv]"
    )


def test_the_browser_that_is_there_is_used_and_nothing_is_installed(machine):
    machine.be_root()
    stock_apt(machine)
    browser, driver = machine.browser("google-chrome"), machine.driver()
    provide_browser(pytest.fail)
    assert (find_browser(), find_driver(browser)) == (browser, driver)
    assert machine.calls("apt-get") == machine.calls("selenium-manager") == []


def test_root_gets_debians_browser_and_downloads_nothing_else(machine):
    machine.be_root()
    stock_apt(machine)
    stock_selenium_manager(machine)
    provide_browser(print)
    assert find_browser() == machine.bin / "chromium"
    assert all("--offline" in call for call in machine.calls("selenium-manager"))


def test_root_gets_debians_driver_for_a_chromium_that_has_none(machine):
    machine.be_root()
    stock_apt(machine)
    browser = machine.browser()
    provide_browser(print)
    assert find_driver(browser) == machine.bin / "chromedriver"


def test_other_users_get_selenium_managers_browser_without_its_statistics(machine):
    stock_apt(machine)
    browser, driver = stock_selenium_manager(machine)
    provide_browser(print)
    assert (find_browser(), find_driver(browser, download=False)) == (browser, driver)
    assert machine.calls("apt-get") == []
    assert all("--avoid-stats" in call for call in machine.calls("selenium-manager"))


def test_selenium_manager_is_next_when_apt_fails(machine):
    machine.be_root()
    machine.program("apt-get", "sys.exit(100)")
    browser, _ = stock_selenium_manager(machine)
    provide_browser(print)
    assert find_browser() == browser


@pytest.mark.parametrize(
    ("tool", "command"),
    [("apt-get", "sudo apt-get install chromium chromium-driver"), ("dnf", "sudo dnf install chromium")],
)
def test_the_last_resort_is_the_exact_command(machine, tool, command):
    machine.program(tool)
    with pytest.raises(BrowserError, match=command):
        provide_browser(print)


def test_looking_for_a_browser_never_downloads_one(machine):
    stock_selenium_manager(machine)
    with pytest.raises(BrowserError, match="No usable Chrome"):
        find_browser()


def test_a_driver_of_another_version_is_passed_over(machine):
    machine.driver(major=149)
    _, fitting = stock_selenium_manager(machine)
    assert find_driver(machine.browser(major=150)) == fitting


def test_the_chosen_browser_wins(machine, monkeypatch):
    machine.browser()
    chosen = machine.browser("../my apps/beta")
    monkeypatch.setenv("SUREFOOT_BROWSER", str(chosen))
    assert find_browser() == chosen


def test_a_chosen_browser_that_is_missing_is_not_replaced(machine, monkeypatch):
    machine.browser()
    monkeypatch.setenv("SUREFOOT_BROWSER", str(machine.bin / "gone"))
    with pytest.raises(BrowserError, match=r"SUREFOOT_BROWSER is .*gone"):
        provide_browser(pytest.fail)


def test_a_snap_is_passed_over_for_a_browser_that_can_start_the_host(machine):
    wrapper = machine.program("chromium-browser", "# exec /snap/bin/chromium")
    chrome = machine.browser("google-chrome")
    assert (confinement(wrapper), confinement(chrome)) == ("Snap", None)
    assert find_browser() == chrome


def test_finds_the_applications_of_macos(machine):
    chrome = machine.browser("../Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    assert chrome in installed_browsers("darwin")


def test_finds_the_applications_of_windows(machine, monkeypatch):
    chrome = machine.browser("../Program Files/Google/Chrome/Application/chrome.exe")
    monkeypatch.setenv("PROGRAMFILES", str(machine.bin.parent / "Program Files"))
    assert chrome in installed_browsers("win32")
