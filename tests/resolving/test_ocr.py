"""Text that a redesign has moved onto a canvas or into an image, read from real screenshots."""

import json
import os
import subprocess
import sys

import pytest
from selenium.webdriver import ChromeOptions

import surefoot
from surefoot.browsers.launch import start_browser
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.model.settings import Settings
from surefoot.resolving import ocr
from surefoot.resolving.ocr_labels import says

CHECKOUT = "<h1>Basket</h1><button id=target>Checkout</button>"
DRAWING = """<script>{
  const canvas = document.currentScript.previousElementSibling, pen = canvas.getContext("2d");
  const [labels, becomes] = %s;
  const [width, height] = [canvas.width, canvas.height], density = devicePixelRatio;
  Object.assign(canvas, { width: width * density, height: height * density });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  pen.scale(density, density);
  pen.fillStyle = "#1d4ed8";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "white";
  pen.font = "16px sans-serif";
  pen.textBaseline = "top";
  for (const label of labels) pen.fillText(...label);
  const shown = becomes === "canvas" ? canvas : document.createElement(becomes);
  shown.style.cssText = canvas.style.cssText;
  if (becomes === "img") shown.src = canvas.toDataURL();
  if (becomes === "div") shown.style.background = `url(${canvas.toDataURL()}) 0 0 / cover`;
  if (shown !== canvas) canvas.replaceWith(shown);
  shown.onclick = ({ offsetX, offsetY }) => shown.dataset.clicked = JSON.stringify(labels.find(
    ([text, x, y]) =>
      offsetX > x && offsetX < x + pen.measureText(text).width && offsetY > y && offsetY < y + 16
  ) ?? "nothing");
}</script>"""
SPACER = "<div style='height: 1500px'></div>"


def picture(*labels, size=(400, 120), tag="canvas"):
    """Draws each (text, x, y), and notes which one a click lands on."""
    return f"<canvas width={size[0]} height={size[1]}></canvas>" + DRAWING % json.dumps([labels, tag])


def invoices(button, *numbers):
    rows = (f"<tr><td>{number}<td>Open<td>{button(number)}" for number in numbers)
    return f"<table>{''.join(rows)}</table>"


INVOICES = invoices(
    lambda n: f"<button{' id=target' * (n == 'INV-2042')}>Void</button>", "INV-2041", "INV-2042"
)


class Tester:
    """The same steps under either library."""

    __test__ = False

    def __init__(self, page, site):
        self.page, self.site, self.is_selenium = page, site, hasattr(page, "execute_script")

    def show(self, html):
        (self.page.get if self.is_selenium else self.page.goto)(self.site.put(html))

    def capture(self, html, frames=0):
        self.show(html)
        if not self.is_selenium:
            return surefoot.capture(self.page, self.page.frames[-1].locator("#target"))
        for _ in range(frames):
            self.page.switch_to.frame(0)
        return surefoot.capture(self.page, self.page.find_element("id", "target"))

    def resolve(self, before, after):
        chain = self.capture(before)
        self.show(after)
        return surefoot.resolve(self.page, chain, timeout=0)

    def refusal(self, before, after):
        with pytest.raises(surefoot.ElementNotFound) as refused:
            self.resolve(before, after)
        return str(refused.value)

    def click(self, found):
        """Clicks the point with the mouse, and returns the label that the element received it on."""
        if self.is_selenium:
            x, y = found.point
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
                self.page.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        else:
            self.page.mouse.click(*found.point)
        return tuple(json.loads(found.element.get_attribute("data-clicked")))


@pytest.fixture(params=["driver", "playwright_page"])
def either(request, site):
    return Tester(request.getfixturevalue(request.param), site)


@pytest.fixture
def tester(driver, site):
    return Tester(driver, site)


@pytest.fixture(params=["selenium", "playwright"])
def at_double_density(request, site):
    if request.param == "playwright":
        browser = request.getfixturevalue("playwright_page").context.browser
        with browser.new_context(device_scale_factor=2) as context:
            yield Tester(context.new_page(), site)
    else:
        options = ChromeOptions()
        options.add_argument("--force-device-scale-factor=2")
        with start_browser(options=options) as driver:
            yield Tester(driver, site)


@pytest.mark.parametrize("tag", ["canvas", "img", "div"])
def test_finds_the_text_in_a_picture_below_the_fold(either, tag):
    label = ("Checkout", 250, 70)
    found = either.resolve(CHECKOUT, SPACER + picture(("Cancel", 30, 70), label, tag=tag) + SPACER)
    assert (found.strategy, found.healed) == ("vision_ocr", True)
    assert 0.5 < found.confidence < 1
    assert either.click(found) == label


def test_the_point_is_right_in_nested_frames_at_double_density(at_double_density, site, other_site):
    def framed(html):
        inner = other_site.put(html, "/inner")
        style = "border: 9px solid; padding: 7px; margin-left: 60px; width: 520px; height: 260px"
        middle = site.put(f"{SPACER}<iframe id=inner src='{inner}' style='{style}'></iframe>", "/middle")
        style = "width: 700px; height: 400px; scale: 0.9"
        return f"{SPACER}<iframe id=middle src='{middle}' style='{style}'></iframe>"

    label = ("Checkout", 250, 70)
    chain = at_double_density.capture(framed(CHECKOUT), frames=2)
    at_double_density.show(framed(SPACER + picture(("Cancel", 30, 70), label)))
    assert at_double_density.click(surefoot.resolve(at_double_density.page, chain, timeout=0)) == label


def test_reads_all_of_a_canvas_that_is_larger_than_its_scroller(either):
    label = ("Checkout", 30, 850)
    canvas = picture(("Cancel", 30, 20), label, size=(300, 900))
    found = either.resolve(CHECKOUT, f"<div style='height: 300px; overflow: auto'>{canvas}</div>")
    assert either.click(found) == label


@pytest.mark.parametrize(
    "labels",
    [
        [("Save draft", 30, 30)],
        [("Save", 30, 30), ("draft", 80, 30)],
        [("Save", 30, 30), ("draft", 30, 49)],
        [("Save", 30, 30), ("draft", 30, 54)],
        [("Unsave", 30, 30), ("Delete", 230, 30)],
    ],
)
def test_refuses_a_longer_or_another_label(tester, labels):
    assert "in no canvas or image (1 of 1 read)" in tester.refusal(
        "<button id=target>Save</button>", picture(*labels)
    )


def test_finds_a_wrapped_label_and_one_entry_of_a_menu(tester):
    wrapped = picture(("Continue to", 30, 30), ("payment", 40, 49))
    assert tester.resolve("<button id=target>Continue to payment</button>", wrapped).strategy == "vision_ocr"
    label = ("Checkout", 30, 48)
    assert (
        tester.click(tester.resolve(CHECKOUT, picture(("Basket", 30, 16), label, ("Help", 30, 80)))) == label
    )


def test_finds_a_lone_word_on_a_wide_blank_canvas(tester):
    label = ("Checkout", 600, 300)
    assert tester.click(tester.resolve(CHECKOUT, picture(label, size=(1200, 700)))) == label


def test_one_character_is_too_like_an_icon(tester):
    assert "does not single" in tester.refusal("<button id=target>0</button>", picture(("O", 30, 30)))


def test_refuses_text_that_is_drawn_twice_and_leaves_the_page_where_it_was(tester):
    once = picture(("Checkout", 30, 30))
    assert "drawn 2 times" in tester.refusal(CHECKOUT, once + SPACER + once)
    assert tester.page.execute_script("return scrollY") == 0


@pytest.mark.parametrize("style", ["", "pointer-events: none"])
def test_never_takes_dom_text_that_lies_over_a_picture(tester, style):
    chain = tester.capture(CHECKOUT)
    tester.show(
        f"{picture()}<p style='position: absolute; top: 30px; left: 50px; color: white; {style}'>Checkout"
    )
    assert "in no canvas or image (1 of 1 read)" in ocr.read_from_screen(
        SeleniumFrame(tester.page), chain, Settings()
    )


def test_takes_the_line_that_has_the_rows_key(tester):
    def drawn(*numbers):
        lines = [(number, 20 + 34 * place) for place, number in enumerate(numbers)]
        return picture(*(label for number, y in lines for label in [(number, 20, y), ("Void", 300, y)]))

    assert tester.click(tester.resolve(INVOICES, drawn("INV-2040", "INV-2041", "INV-2042"))) == (
        "Void",
        300,
        88,
    )
    assert '"Void" beside "INV-2042" is in no canvas' in tester.refusal(INVOICES, drawn("INV-2041"))
    side_by_side = picture(("INV-2042", 10, 20), ("INV-2041", 200, 20), ("Void", 330, 20))
    assert "is in no canvas" in tester.refusal(INVOICES, side_by_side)


def test_the_key_may_be_in_the_table_row_around_the_picture(tester):
    chain = tester.capture(INVOICES)
    numbers = [f"INV-{number}" for number in range(2030, 2044)]
    tester.show(invoices(lambda _: picture(("Void", 12, 8), size=(60, 30)), *numbers))
    found = ocr.read_from_screen(SeleniumFrame(tester.page), chain, Settings())
    assert found.description.items[0][0] == "INV-2042"


def test_a_picture_does_not_settle_a_doubt_between_elements(tester):
    chain = tester.capture(CHECKOUT)
    tester.show("<button>Checkout</button> <button>Checkout</button>" + picture(("Checkout", 30, 30)))
    assert "does not single" in ocr.read_from_screen(SeleniumFrame(tester.page), chain, Settings())


def test_a_drawn_label_is_not_its_field(tester):
    tester.refusal("<label>Email <input id=target></label>", picture(("Email", 30, 30)))


def test_takes_no_screenshot_for_icons_or_hidden_pictures(tester, monkeypatch):
    monkeypatch.setattr(SeleniumFrame, "screenshot", lambda _: pytest.fail("It took a screenshot."))
    page = f"{picture(size=(24, 24))}<div hidden>{picture(('Checkout', 30, 30))}</div>"
    assert "canvas or image" not in tester.refusal(CHECKOUT, page)


def test_without_the_extra_the_refusal_says_how_to_install_it_if_there_is_a_picture(tester, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    assert 'pip install "surefoot[ocr]"' in tester.refusal(CHECKOUT, picture(("Closed", 30, 30)))
    assert "ocr" not in tester.refusal(CHECKOUT, f"<p>Closed</p>{picture(size=(24, 24))}")


def test_reading_prints_nothing_opens_no_socket_and_turns_telemetry_off(tmp_path):
    program = """
import os, sys
def watch(event, args):
    assert event not in ("socket.connect", "socket.getaddrinfo")
    if event == "import" and args[0].startswith("onnxruntime"):
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
sys.addaudithook(watch)
from PIL import Image, ImageDraw
from surefoot.browsers.screen import Box
from surefoot.resolving.ocr_reader import read
photo, whole = Image.new("RGB", (200, 50), "white"), Box(0, 0, 200, 50)
assert read(photo, whole) == []
ImageDraw.Draw(photo).text((20, 10), "Checkout", "black", font_size=20)
assert [each.text for each in read(photo, whole)] == ["Checkout"]
"""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "ORT_"))}
    environment = {**inherited, "HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("read", "wanted"),
    [("CHECK OUT", "Checkout"), ("Check0ut", "Checkout"), ("CanceI", "Cancel"), ("lnvite", "Invite")],
)
def test_typical_misreadings_are_forgiven(read, wanted):
    assert says(read, wanted)


@pytest.mark.parametrize(
    ("read", "wanted"),
    [
        ("Page 3", "Page 2"),
        ("Pay 1.50", "Pay 150"),
        ("Plan 0", "Plan O"),
        ("Zoom -", "Zoom +"),
        ("Unlock", "Lock"),
        ("Mall", "Mail"),
    ],
)
def test_other_numbers_signs_and_words_are_not(read, wanted):
    assert not says(read, wanted)
