"""The extension with no access to any site, on a display, driven by the system's own key presses."""

import json
import subprocess

import pytest

from surefoot import folders
from tests.extension.test_freezing import CSS_MENU
from tests.extension.user import user_at_browser


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        patch.delenv("WAYLAND_DISPLAY", raising=False)
        yield
        server.terminate()


@pytest.fixture(scope="module")
def user(display, tmp_path_factory):
    with user_at_browser(
        tmp_path_factory.mktemp("shipped"), headless=False, grant_all_sites=False
    ) as started:
        yield started


def press(keys):
    # With no window manager, the keyboard goes to the window under the pointer.
    subprocess.run(["xdotool", "mousemove", "300", "700", "key", keys], check=True)


def move_to(user, selector, *then):
    left, top = user.run("return [screenX + outerWidth - innerWidth, screenY + outerHeight - innerHeight]")
    x, y = user.centre_of(selector)
    subprocess.run(["xdotool", "mousemove", str(left + x), str(top + y), *then], check=True)


def test_asks_for_no_site_and_runs_on_no_page_by_itself():
    manifest = json.loads((folders.extension() / "manifest.json").read_bytes())
    assert manifest["permissions"] == ["activeTab", "nativeMessaging", "scripting", "sidePanel", "storage"]
    assert not {"host_permissions", "content_scripts", "web_accessible_resources"} & set(manifest)


def test_the_shortcut_picks_and_the_popup_shows_the_chain(user, site):
    user.visit(site.put("<button>Shipped</button>"))
    press("alt+shift+l")
    user.card_says("Esc")
    user.click("button")
    user.card_says('button "Shipped"')
    press("alt+shift+s")
    user.to_popup()
    assert user.find("#chain h2").text == 'button "Shipped"'
    user.sees("#access", "Allow all sites")


def test_a_frame_from_another_site_says_what_it_needs_and_gets_no_click(user, site, other_site):
    frame = other_site.put('<button onclick="this.textContent = 0">Pay</button>', "/pay")
    user.visit(site.put(f'<iframe title="Payment" src="{frame}"></iframe>'))
    press("alt+shift+l")
    user.card_says("Esc")
    spot = user.centre_of("button", ["iframe"])
    user.wait(lambda: user.point_at(spot) or any("Allow all sites" in tag.text for tag in user.drawn(".tag")))
    user.point_at(spot, click=True)
    user.card_says("Payment")
    with user.inside(["iframe"]):
        assert user.find("button").text == "Pay"


def test_the_freeze_shortcut_keeps_a_hover_menu_open_under_the_real_pointer(user, site):
    user.visit(site.put(CSS_MENU))
    move_to(user, "#open")
    user.wait(user.find("#item").is_displayed)
    subprocess.run(["xdotool", "key", "alt+shift+f"], check=True)
    user.overlay_says(".banner", "frozen")
    user.card_says("Esc")
    move_to(user, "#away")
    user.overlay_says(".tag", "footer")
    move_to(user, "#item", "click", "1")
    user.card_says('link "Sign out"')
    move_to(user, "#away", "key", "alt+shift+f")
    user.wait(lambda: not user.find("#item").is_displayed())
    assert not user.find_all("surefoot-overlay")


def test_a_tab_that_was_not_granted_is_out_of_reach(user, other_site):
    user.visit(other_site.put("<p>Private</p>"))
    user.open_popup()  # Unlike a click on the toolbar, this grants nothing.
    user.find("#pick").click()
    user.sees("#problem", "no access to this tab")


def test_the_shortcut_on_a_chrome_page_opens_the_popup_with_the_reason(user):
    user.visit("chrome://version")
    press("alt+shift+l")
    user.to_popup()
    user.sees("#problem", "Chrome keeps extensions out of this page")
