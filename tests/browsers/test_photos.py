import io
import os

import pytest
from PIL import Image

import surefoot
from surefoot.browsers import photo_cache
from surefoot.browsers.photos import photo_of
from surefoot.chains.chain import Chain
from surefoot.model.picture import Photo, Sketch

RED = "<button id=it style='width: 90px; height: 30px; border: 0; background: #f00'></button>"
WATCH = """<script>
events = [];
for (const type of ["scroll", "resize", "blur", "focusout"]) addEventListener(type, () => events.push(type), true);
new MutationObserver(() => events.push("mutation")).observe(document, { subtree: true, attributes: true, childList: true });
</script>"""


class InSelenium:
    def __init__(self, driver):
        self.driver, self.open = driver, driver.get

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def element(self, expression, frames=0):
        for _ in range(frames):
            self.driver.switch_to.frame(0)
        return self.read(expression)


class InPlaywright:
    def __init__(self, page):
        self.page, self.open, self.read = page, page.goto, page.evaluate

    def element(self, expression, frames=0):
        return self.page.frames[frames].evaluate_handle(expression).as_element()


@pytest.fixture(params=["selenium", "playwright"])
def tool(request):
    if request.param == "selenium":
        return InSelenium(request.getfixturevalue("driver"))
    return InPlaywright(request.getfixturevalue("playwright_page"))


def outlines_the_red_button(photo):
    image = Image.open(io.BytesIO(photo.jpeg))
    left, top, width, height = photo.outline
    corners = [image.getpixel(each) for each in ((left + 4, top + 4), (left + width - 4, top + height - 4))]
    return (width, height) == (90, 30) and all(red > 200 and green < 60 for red, green, _ in corners)


def test_a_photo_is_small_and_leaves_a_scrolled_page_as_it_was(tool, site):
    tool.open(
        site.put(
            f"<p style='height: 1500px'></p><input id=field value=a>{RED}<p id=far style='margin-top: 1500px'>Far"
        )
    )
    tool.read("(field.focus(), scrollTo(0, 1300))")
    settle = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    tool.read(settle)
    tool.read(f"(() => {{{WATCH[8:-9]}}})()")
    photo = photo_of(tool.element("it"))
    assert outlines_the_red_button(photo)
    assert len(photo.jpeg) < 5000
    assert photo_of(tool.element("far")) is None
    tool.read(settle)
    assert tool.read("[events, scrollY, document.getAnimations().length, document.activeElement.id]") == [
        [],
        1300,
        0,
        "field",
    ]


def test_it_finds_an_element_in_a_shadow_root_in_a_frame_of_another_origin(tool, site, other_site):
    inner = other_site.put(
        f"<p id=host style='margin: 40px'></p><script>host.attachShadow({{mode: 'open'}}).innerHTML = `{RED}`</script>"
    )
    tool.open(site.put(f"<iframe src='{inner}' style='margin: 90px; padding: 7px'></iframe>"))
    element = tool.element("host.shadowRoot.firstChild", frames=1)
    assert outlines_the_red_button(photo_of(element))
    assert outlines_the_red_button(photo_of(element)), "The driver is back in the frame."


@pytest.mark.parametrize(
    ("markup", "is_covered"),
    [
        ("<span>{}</span>", False),
        ("<input value={0}><textarea rows=1>{0}</textarea><b contenteditable>{0}</b>", True),
        ("<span><template shadowrootmode=open><input value={}></template></span>", True),
        ("<iframe height=40 srcdoc='<input value={}>'></iframe>", True),
        ("<input type=password value=hunter{0}><span>It is hunter{0}</span>", True),
        ("<span>Hello Given {}</span>", True),
    ],
)
def test_typed_values_secrets_and_given_texts_leave_no_trace(tool, site, markup, is_covered):
    photos = []
    for value in ("1234", "9876"):
        tool.open(site.put(f"<body style='font-family: monospace'>{RED}<br>{markup.format(value)}"))
        photos.append(photo_of(tool.element("it"), [f"given {value}"]).jpeg)
    assert (photos[0] == photos[1]) == is_covered


def test_the_cache_outlasts_storing_a_chain_and_drops_the_oldest(page, home, monkeypatch):
    page.show("<h1>Draft</h1><button class='b a'>Save</button>")
    chain = surefoot.capture(page.driver, page.element("button"))
    assert photo_cache.learnt_picture(chain) == Sketch("button", "Save", "Draft")
    photo = Photo(b"x" * 600, (1, 1), (0, 0, 1, 1))
    photo_cache.keep_photo(chain, photo)
    (kept,) = home.rglob("*.photo")
    old = kept.with_name("old.photo")
    old.write_bytes(kept.read_bytes())
    os.utime(old, (0, 0))
    monkeypatch.setattr(photo_cache, "_MOST_BYTES_IN_A_FOLDER", 1000)
    photo_cache.keep_photo(chain, photo)
    assert list(home.rglob("*.photo")) == [kept]
    assert photo_cache.kept_photo(Chain.from_json(chain.to_json())) == photo
    kept.write_bytes(b"damaged")
    assert isinstance(photo_cache.learnt_picture(chain), Sketch)


def test_selenium_stays_in_a_frame_that_it_could_not_enter_again(page):
    page.show("<p id=host></p>")
    frame = page.driver.execute_script(
        "const root = host.attachShadow({mode: 'closed'}); root.innerHTML = '<iframe></iframe>';"
        "root.firstChild.contentDocument.body.innerHTML = arguments[0]; return root.firstChild",
        RED,
    )
    page.driver.switch_to.frame(frame)
    assert photo_of(page.element("#it")) is None
    assert page.element("#it").is_displayed()
