from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

OWN_PROCESS = {"Origin-Agent-Cluster": "?1"}
BUTTON = '<button onclick="this.textContent = 0">{}</button>'


def test_picks_and_highlights_in_nested_cross_origin_frames(user, site, other_site):
    inner = site.put(f'<p role="group" aria-label="Actions">{BUTTON.format("Pay")}</p>', "/inner")
    outer = other_site.put(f'<iframe id="card" src="{inner}"></iframe>', "/outer", OWN_PROCESS)
    user.start_picking(
        site.put(f'<iframe srcdoc="Advert"></iframe><iframe id="till" height="200" src="{outer}"></iframe>')
    )
    frames = ["#till", "#card"]
    user.click("button", frames)
    user.card_says('button "Pay"')
    with user.inside(frames):
        assert user.find("button").text == "Pay"

    user.keep_outlines()
    user.open_popup()
    code = user.find("#chain code").text
    assert code.index("till") < code.index("card")
    user.find("#chain .highlight").click()
    user.sees("#toast", "1 match on")
    user.to_page()
    assert len(user.drawn(".match", frames)) == 1

    user.press(Keys.UP)  # The top frame has the keyboard.
    user.card_says('group "Actions"')
    user.press(Keys.ESCAPE)
    user.wait(lambda: not user.drawn(".target", frames))


def test_picks_in_frames_that_are_inline_sandboxed_or_in_a_shadow_root(user, site):
    sandboxed, shadowed = (site.put(BUTTON.format(name), f"/{name}") for name in ("Sandboxed", "Shadowed"))
    user.start_picking(
        site.put(f"""<iframe id="inline" srcdoc="<button>Inline</button>"></iframe>
            <iframe id="sandboxed" sandbox src="{sandboxed}"></iframe>
            <x-box><template shadowrootmode="open"><iframe src="{shadowed}"></iframe></template></x-box>
            <iframe loading="lazy" src="{shadowed}" style="display: block; margin-top: 20000px"></iframe>""")
    )
    frames = {
        "Inline": "#inline",
        "Sandboxed": "#sandboxed",
        "Shadowed": lambda: user.find("x-box").shadow_root.find_element(By.CSS_SELECTOR, "iframe"),
    }
    for name, frame in frames.items():
        user.click("button", [frame])
        user.card_says(f'button "{name}"')
    user.wait(lambda: not user.drawn(".target", ["#inline"]))


def test_picks_in_a_frame_that_is_added_and_then_navigates_while_picking(user, site):
    user.start_picking(site.put("<p>No frames yet</p>"))
    load = """const frame = document.querySelector("iframe") ?? document.createElement("iframe");
              frame.src = arguments[0];
              if (!frame.isConnected) document.body.append(frame);
              return new Promise((done) => { frame.onload = () => done(); });"""
    for name in ("Added", "Navigated"):
        user.run(load, site.put(BUTTON.format(name), f"/{name}"))
        user.click("button", ["iframe"])
        user.card_says(f'button "{name}"')
