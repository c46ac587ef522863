from surefoot.browsers.selenium_context import SeleniumContext


def test_a_look_up_reaches_only_what_is_inside_its_element_or_shadow_root(page):
    page.show("<div><template shadowrootmode=open><b>In</b></template></div><p><i>Out</i></p>")
    root, paragraph = page.element("div").shadow_root, page.element("p")
    elements = [root.find_element("css selector", "b"), paragraph, page.element("i")]
    in_root, in_paragraph = (SeleniumContext(each, "css selector", ".old") for each in (root, paragraph))
    assert [*map(in_root.reaches, elements)] == [True, False, False]
    assert [*map(in_paragraph.reaches, elements)] == [False, False, True]
