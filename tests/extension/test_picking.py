from selenium.webdriver import ActionChains, Keys

WATCH_EVENTS = """<script>
seen = [];
for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "contextmenu",
                    "focusin", "change", "submit", "keydown", "keyup"])
  document.addEventListener(type, () => seen.push(type), true);
</script>"""


def test_a_click_shows_the_best_locator_on_the_page_and_the_chain_in_the_popup(user, site):
    user.visit(site.put('<button id="save" class="btn">Save</button> <button class="btn">Undo</button>'))
    user.open_popup()
    user.click_closing_popup("#pick")
    user.card_says("Esc")
    user.click("#save")
    user.card_says('button "Save"')
    on_card = [user.drawn(part)[0].text for part in (".code", ".percent")]

    user.open_popup()
    assert user.find("#chain h2").text == 'button "Save"'
    assert [user.find(f"#chain {part}").text for part in ("code", ".percent")] == on_card
    by_role = user.locator_labelled("Role and name").text
    assert 'page.get_by_role("button", name="Save", exact=True)' in by_role
    assert "1 match" in by_role
    assert "#save" in user.locator_labelled("Id or attribute").text


def test_the_page_gets_no_part_of_a_click(user, site):
    controls = {
        '<a id="link" href="/elsewhere">Away</a>': 'link "Away"',
        '<button id="send">Send</button>': 'button "Send"',
        '<button id="off" disabled>Off</button>': 'button "Off"',
        '<button id="ghost" disabled style="pointer-events: none">Ghost</button>': 'button "Ghost"',
        '<input id="tick" type="checkbox" aria-label="Tick">': 'checkbox "Tick"',
        '<select id="size" aria-label="Size"><option>S</select>': 'combobox "Size"',
    }
    url = site.put(f"<form>{' '.join(controls)}</form>{WATCH_EVENTS}")
    user.start_picking(url)
    for control, description in zip(user.find_all("form > *"), controls.values(), strict=True):
        user.click(control)
        user.card_says(description)
    user.hover("#send")
    ActionChains(user.driver).double_click().context_click().perform()
    assert user.run("return [seen, tick.checked, size.matches(':open'), location.href]") == [
        [],
        False,
        False,
        url,
    ]


def test_escape_leaves_and_gives_the_page_back(user, site):
    user.start_picking(site.put(f"<button>Go</button>{WATCH_EVENTS}"))
    spot = user.hover("button")
    user.press(Keys.ESCAPE)
    user.wait(lambda: not user.find_all("surefoot-overlay"))
    assert user.run("return seen") == []
    user.point_at(spot, click=True)
    assert "click" in user.run("return seen")


def test_an_icon_means_its_button_and_a_label_its_field(user, site):
    user.start_picking(
        site.put("""<button aria-label="Close"><svg width="30" height="30"><circle r="30"/></svg></button>
                    <label for="mail">Email</label> <input id="mail">""")
    )
    user.click("svg")
    user.card_says('button "Close"')
    user.click("label")
    user.card_says('textbox "Email"')


def test_arrow_keys_move_the_pick_to_the_parent_and_back(user, site):
    user.start_picking(site.put('<nav aria-label="Pages"><a href="/1">One</a> <a href="/2">Two</a></nav>'))
    user.click("a + a")
    for key, description in [(Keys.UP, 'navigation "Pages"'), (Keys.DOWN, '"Two"'), (Keys.LEFT, '"One"')]:
        user.press(key)
        user.overlay_says(".name", description)


def test_an_element_can_be_picked_with_the_keyboard_alone(user, site):
    user.point_at((1, 1))
    user.start_picking(site.put("<button>First</button> <button>Second</button>"))
    user.press(Keys.TAB, Keys.TAB, Keys.ENTER)
    user.card_says('button "Second"')


def test_picks_inside_a_closed_shadow_root_within_an_open_one(user, site):
    user.start_picking(
        site.put("""<x-outer><template shadowrootmode="open">
          <x-inner><template shadowrootmode="closed"><button><slot></slot></button></template>Deep</x-inner>
        </template></x-outer>""")
    )
    user.click("x-outer")
    user.card_says('button "Deep"')
    user.open_popup()
    user.sees("#no-code", "closed")
    user.run("chrome.runtime.sendMessage({ type: 'choose_dialect', dialect: 'selenium-python' })")
    user.sees("#chain code", "shadow_root")
    user.find("#chain .highlight").click()
    user.sees("#toast", "1 match on")
    user.ask_host("choose_dialect", dialect="playwright-python")


def test_picks_and_copies_above_a_modal_dialog(user, site):
    style = "width: 100vw; height: 100vh; max-width: none; max-height: none; border: 0; background: red"
    user.start_picking(
        site.put(f'<dialog style="{style}"><button>Agree</button></dialog><textarea></textarea>')
    )
    user.run("document.querySelector('dialog').showModal()")
    user.click("button")
    user.card_says('button "Agree"')
    code = user.drawn(".code")[0].text
    x, y = user.centre_of(user.drawn(".card")[0])
    assert pixel_at(user, x - 186, y) != [255, 0, 0]
    assert pixel_at(user, x - 300, y) == [255, 0, 0]

    user.point_at(user.centre_of(user.drawn(".button")[-1]), click=True)
    user.card_says("Copied")
    user.press(Keys.ESCAPE)
    assert user.find("dialog").get_property("open")
    user.run("document.querySelector('dialog').close()")
    user.find("textarea").send_keys(Keys.CONTROL, "v")
    assert user.find("textarea").get_property("value") == code


def pixel_at(user, x, y):
    read = """
    const [png, x, y] = arguments, image = new Image();
    image.src = `data:image/png;base64,${png}`;
    return image.decode().then(() => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas.drawImage(image, -x, -y);
      return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    });"""
    return user.run(read, user.driver.get_screenshot_as_base64(), x, y)


def test_works_under_a_strict_content_security_policy(user, site):
    policy = "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
    user.start_picking(site.put("<button>Strict</button>", headers={"Content-Security-Policy": policy}))
    user.click("button")
    user.card_says('button "Strict"')
    assert user.drawn(".card")[0].value_of_css_property("position") == "absolute"


def test_events_that_the_page_makes_up_pick_nothing(user, site):
    user.start_picking(site.put('<button id="real">Real</button> <button id="fake">Fake</button>'))
    user.click("#real")
    user.card_says('button "Real"')
    went_through = user.run("""
        const box = fake.getBoundingClientRect();
        const at = { bubbles: true, cancelable: true, clientX: box.x + 5, clientY: box.y + 5 };
        return [
          ...["pointermove", "pointerdown", "click"].map((type) => new PointerEvent(type, at)),
          ...["keydown", "keyup"].map((type) => new KeyboardEvent(type, { ...at, key: "Escape" })),
        ].every((event) => fake.dispatchEvent(event));""")
    assert went_through
    assert user.run("return typeof chrome.runtime") == "undefined"
    user.open_popup()
    assert user.find("#chain h2").text == 'button "Real"'
    user.sees("#pick", "Stop picking")


def test_a_content_script_cannot_word_a_request_to_the_host(user, site):
    user.visit(site.put("<p>Page</p>"))
    reply = user.run_in_extension("""
        const func = () => chrome.runtime.sendMessage({ type: "host", request: { type: "view" } });
        return chrome.tabs.query({ index: 0 })
          .then(([{ id }]) => chrome.scripting.executeScript({ target: { tabId: id }, func }))
          .then(([{ result }]) => result)""")
    assert reply["problem"]["code"] == "bad_message"


def test_picking_goes_on_after_the_service_worker_is_stopped(user, site):
    user.start_picking(site.put("<button>Later</button>"))
    first_host = user.host_pid()
    command = user.driver.execute_cdp_cmd
    command("Target.closeTarget", {"targetId": user.target_at("background.js")})
    user.wait(lambda: not user.target_at("background.js"))
    user.click("button")
    # ChromeDriver holds a restarted worker at its first line.
    worker = command(
        "Target.attachToTarget", {"targetId": user.wait(lambda: user.target_at("background.js"))}
    )
    resume = {**worker, "message": '{"id": 1, "method": "Runtime.runIfWaitingForDebugger"}'}
    user.wait(lambda: command("Target.sendMessageToTarget", resume) or user.drawn(".outcome"))
    user.card_says('button "Later"')
    assert user.host_pid() != first_host
