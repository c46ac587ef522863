"""Picking what vanishes. The shortcut itself is pressed in test_shipped_manifest.py."""

import pytest
from selenium.webdriver import Keys

LAYOUT = """<style>
  #open { display: block; width: 200px; height: 60px }
  #item { display: block; width: 200px; line-height: 60px }
  #menu { position: absolute; left: 8px; top: 120px }
  #away { position: absolute; left: 400px; top: 200px; width: 200px; height: 80px }
</style><footer id=away>Elsewhere</footer>"""
OPENER = "<button id=open>Account</button>"
MENU = "<div id=menu><a id=item href=#out>Sign out</a></div>"


def css_menu(closed, opened):
    rules = f"#menu {{ {closed} }} nav:hover #menu {{ {opened} }}"
    return f"{LAYOUT}<style>{rules}</style><nav>{OPENER}{MENU}</nav>"


def script_menu(opens, closes, listener="opener"):
    return f"""{LAYOUT}{OPENER}<script>
      const opener = document.querySelector("#open"), menu = () => document.querySelector("#menu");
      opener.addEventListener("{opens}", () => menu() || document.body.insertAdjacentHTML("beforeend", "{MENU}"));
      {listener}.addEventListener("{closes}", () => menu()?.remove());
    </script>"""


CSS_MENU = css_menu("display: none", "display: block")
VANISHING = {
    "display": CSS_MENU,
    "important": css_menu("display: none !important", "display: block !important"),
    "fading": css_menu("visibility: hidden; opacity: 0; transition: .05s", "visibility: visible; opacity: 1"),
    "sliding": css_menu("max-height: 0; overflow: hidden", "max-height: 200px"),
    "tooltip": css_menu("opacity: 0; pointer-events: none", "opacity: 1"),
    "mouseleave": script_menu("mouseenter", "mouseleave"),
    "delegated": script_menu("pointerover", "pointerout", "document"),
}
# Only the system's keys can press a shortcut, and a visit to the extension's tab would end the hover.
FREEZE = """return (async () => {
  const [{ id }] = await chrome.tabs.query({ index: 0 });
  const { prepareTab, tellFrames } = await import("/background/tabs.js");
  await prepareTab(id);
  const func = () => new Promise((resolve) => addEventListener("freeze-now", () => resolve()));
  chrome.scripting.executeScript({ target: { tabId: id }, func }).then(async () => {
    await tellFrames(id, "freeze");
    await chrome.runtime.sendMessage({ type: "start_picking", tab: id });
  });
})()"""


def visit(user, url):
    user.visit(url)
    user.run_in_extension(FREEZE)
    user.to_page()


def freeze(user):
    user.wait(lambda: user.run("dispatchEvent(new Event('freeze-now'))") or user.drawn(".card"))
    user.overlay_says(".banner", "frozen")


def is_open(user, frames=()):
    with user.inside(frames):
        return any(each.is_displayed() for each in user.find_all("#item"))


def pick_the_item_and_leave(user, frames=()):
    user.hover("#away", frames)
    assert is_open(user, frames)
    user.click("#item", frames)
    user.card_says('link "Sign out"')
    user.hover("#away", frames)
    user.press(Keys.ESCAPE)
    user.wait(lambda: not user.find_all("surefoot-overlay"))


@pytest.mark.parametrize("kind", VANISHING)
def test_what_shows_on_hover_can_be_picked_and_closes_afterwards(user, site, kind):
    visit(user, site.put(VANISHING[kind]))
    user.point_at(user.centre_of("#away"))
    markup = user.run("return document.body.outerHTML")
    user.point_at(user.centre_of("#open"))
    user.wait(lambda: is_open(user))
    freeze(user)
    pick_the_item_and_leave(user)
    user.wait(lambda: not is_open(user) and user.run("return !document.adoptedStyleSheets.length"))
    assert user.run("return document.body.outerHTML") == markup
    user.point_at(user.centre_of("#open"))
    user.wait(lambda: is_open(user))


def test_a_dropdown_outlasts_its_blur_and_closes_afterwards(user, site):
    visit(user, site.put(script_menu("click", "blur") + "<input>"))
    user.point_at(user.centre_of("#open"), click=True)
    freeze(user)
    user.press(Keys.TAB)
    assert user.run("return document.activeElement.localName") == "input"
    pick_the_item_and_leave(user)
    assert not is_open(user)


def test_a_menu_in_a_frame_from_another_site_is_frozen_too(user, site, other_site):
    frame = other_site.put(CSS_MENU, "/menu")
    visit(user, site.put(f'<iframe src="{frame}" width=700 height=300></iframe>'))
    user.wait(lambda: user.point_at(user.centre_of("#open", ["iframe"])) or is_open(user, ["iframe"]))
    freeze(user)
    pick_the_item_and_leave(user, ["iframe"])
    user.wait(lambda: not is_open(user, ["iframe"]))


def test_a_menu_in_a_shadow_root_stays_when_the_page_shifts_it(user, site):
    visit(user, site.put(f"<x-bar><template shadowrootmode=open>{CSS_MENU}</template></x-bar>"))
    root = user.find("x-bar").shadow_root
    opener, item, away = (root.find_element("css selector", each) for each in ("#open", "#item", "#away"))
    user.point_at(user.centre_of(opener))
    freeze(user)
    user.hover(away)
    user.run("arguments[0].before(document.createElement('i'))", away)
    user.click(item)
    user.card_says('link "Sign out"')


def test_arrow_keys_move_the_pick_within_a_frozen_menu(user, site):
    visit(user, site.put(CSS_MENU.replace("id=menu", "id=menu role=menu aria-label=Mine")))
    user.point_at(user.centre_of("#open"))
    freeze(user)
    user.click("#item")
    user.card_says('link "Sign out"')
    user.press(Keys.ARROW_UP)
    user.card_says('menu "Mine"')
    user.press(Keys.ARROW_DOWN)
    user.card_says('link "Sign out"')
