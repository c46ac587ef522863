"""Capturing, healing and searching on pages that are hostile, or merely huge."""

import pytest

import surefoot

SIGN_UP = """<main><div class=card><h2>Join</h2><form id=signup title="Sign up" class=wide>
    <label>City <input id=city></label><button id=go>Send</button></form></div></main>"""
# A hidden field for every property that a form has, and an image for every one of the document's.
SHADOW_EVERYTHING = """
const form = document.querySelector("form"), attic = document.createElement("div");
const named = (tag, name) => Object.assign(document.createElement(tag), {name, hidden: true});
const parts = [];
for (const name in form) if (!arguments[0].includes(name)) parts.push([form, Object.assign(named("input", name), {type: "hidden"})]);
for (const name in document) if (!arguments[0].includes(name)) parts.push([attic, named("img", name)]);
document.body.append(attic);
for (const [parent, part] of parts) Node.prototype.appendChild.call(parent, part);"""
# ChromeDriver itself never returns from a form with a field named "parentNode".
NEEDED_BY_THE_DRIVER = ["parentNode", "documentElement", "readyState", "nodeType", "defaultView"]


def best_code(chain):
    return chain.locators[0].code("playwright-python")


def test_fields_and_images_named_after_dom_properties_change_nothing(page):
    page.show(SIGN_UP)
    city, go = page.element("#city"), page.element("#go")
    plain = [surefoot.capture(page.driver, each) for each in (city, go)]
    page.driver.execute_script(SHADOW_EVERYTHING, NEEDED_BY_THE_DRIVER)
    for element, before in zip((city, go), plain, strict=True):
        chain = surefoot.capture(page.driver, element)
        assert best_code(chain) == best_code(before)
        assert chain.fingerprint.element.ancestry == before.fingerprint.element.ancestry
        for each in chain.locators:
            assert each.matches != 1 or surefoot.locate(page.driver, each) == [element]
    page.driver.execute_script("arguments[0].id = ''; arguments[0].textContent = 'Send now'", go)
    assert surefoot.resolve(page.driver, plain[1], timeout=0).element == go
    assert surefoot.find(page.driver, "the city field")[0].element == city


def test_a_form_with_fields_named_id_and_children_is_captured_by_its_own_id(page):
    page.show("<form id=signup><input name=id><input name=children><input name=getAttribute></form>")
    chain = surefoot.capture(page.driver, page.element("form"))
    assert chain.fingerprint.element.attributes["id"] == "signup"


CUSTOM = """<main><h1>Order</h1><x-box id=box><label for=size>Size</label><x-field id=size></x-field>
    <x-button id=go role=button></x-button><x-text id=note>Ships today</x-text>
    <table><tr><th>Item</th><th>Price</th></tr><tr><td>Tea</td><td><x-text id=price>4</x-text></td></tr></table>
    </x-box></main><style>x-field, x-button { display: inline-block; width: 40px; height: 20px }</style>"""
# Every property that an element or a field has. Playwright's handles need none of them.
DEFINE_ALL_PROPERTIES = """(getter) => {
  for (const tag of ["x-box", "x-field", "x-button", "x-text"]) {
    const Own = class extends HTMLElement { static formAssociated = true };
    customElements.define(tag, Own);
    for (const name in getter && document.createElement("input"))
      Object.defineProperty(Own.prototype, name, { get: new Function(getter) });
  }
}"""


@pytest.mark.parametrize("getter", ["throw new Error('Not ready')", "return 7", "return {}", "return null"])
def test_custom_elements_that_define_the_doms_properties_change_nothing(playwright_page, site, getter):
    def chains(getter):
        playwright_page.goto(site.put(CUSTOM))
        elements = playwright_page.query_selector_all("[id]")
        playwright_page.evaluate(DEFINE_ALL_PROPERTIES, getter)
        return [surefoot.capture(playwright_page, each) for each in elements]

    plain = chains(None)
    assert chains(getter) == plain
    for chain in plain:
        assert not surefoot.resolve(playwright_page, chain, timeout=0).healed
    assert surefoot.find(playwright_page, "ships today")
    playwright_page.goto("about:blank")


NEST = """let parent = document.querySelector(arguments[0]);
for (let depth = 0; depth < 2000; depth++) {
    parent = parent.appendChild(document.createElement(arguments[1]));
    if (depth % 100 === 0) parent.append(`Level ${depth} `);
}
parent.innerHTML = arguments[2];
return parent.lastElementChild;"""


def test_an_element_two_thousand_deep_is_captured_healed_and_found(page):
    page.show("<main></main>")
    chain = surefoot.capture(
        page.driver, page.driver.execute_script(NEST, "main", "div", "<button>Save</button>")
    )
    chain = surefoot.Chain.from_json(chain.to_json())
    assert best_code(chain) == 'page.get_by_role("button", name="Save", exact=True)'
    page.show("<main></main>")
    link = page.driver.execute_script(NEST, "main", "div", "<a href=#>Save</a>")
    assert surefoot.resolve(page.driver, chain, timeout=0).element == link
    assert surefoot.find(page.driver, "save")[0].element == link


def test_a_name_two_thousand_deep_inside_its_button_is_read(page):
    page.show("<button></button>")
    page.driver.execute_script(NEST, "button", "span", "<b>Save</b>")
    chain = surefoot.capture(page.driver, page.element("button"))
    assert chain.fingerprint.element.name.startswith("Level 0 Level 100")
    assert surefoot.resolve(page.driver, chain, timeout=0).element == page.element("button")


@pytest.mark.parametrize(
    "filler", ["lorem ipsum ", "x", " ", "(1"], ids=["words", "one word", "blank", "brackets"]
)
def test_a_megabyte_of_text_stays_out_of_the_chain(page, filler):
    page.show(
        "<style>.big {display: block; height: 2em; contain: strict; content-visibility: hidden}</style><ul><li><a href=/log class=big></a><button>Copy</button><li>Short <button>Copy</button></ul>"
    )
    page.driver.execute_script(
        "document.querySelector('a').append('Log ' + arguments[0].repeat(2 ** 20 / arguments[0].length) + '.')",
        filler,
    )
    for element in page.element("a"), page.element("button"):
        chain = surefoot.capture(page.driver, element)
        assert len(chain.to_json()) < 50_000
        assert surefoot.resolve(page.driver, chain, timeout=0).element == element
    assert surefoot.find(page.driver, "copy short")[0].element == page.element("li + li button")


def test_a_strict_policy_and_trusted_types_stop_neither_driver(page, playwright_page):
    strict = f"""<meta http-equiv=Content-Security-Policy content="default-src 'none'; require-trusted-types-for 'script'">{SIGN_UP}"""
    page.show(strict)
    playwright_page.goto(page.driver.current_url)
    for driver, element in (
        (page.driver, page.element("#go")),
        (playwright_page, playwright_page.locator("#go")),
    ):
        found = surefoot.resolve(driver, surefoot.capture(driver, element), timeout=0)
        assert found.element.get_attribute("id") == "go"
    playwright_page.goto("about:blank")


def test_a_page_past_the_limit_on_elements_is_refused_by_name(page):
    page.show("<button>Save</button><div hidden></div>")
    button = page.element("button")
    page.driver.execute_script("document.querySelector('div').innerHTML = '<i></i>'.repeat(250_000)")
    with pytest.raises(surefoot.SurefootError, match="more than 250,000 elements"):
        surefoot.capture(page.driver, button)
