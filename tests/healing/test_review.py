import re

from markdown_it import MarkdownIt

from surefoot.healing.patch import make_patch
from surefoot.healing.results import Failure, LiveLookup, Outcome
from surefoot.healing.review.as_html import html_review
from surefoot.healing.review.as_markdown import markdown_review
from surefoot.healing.review.entries import Entry, Flags, Review
from surefoot.healing.review.from_outcomes import review_of
from surefoot.model.picture import Sketch

MARKUP = "@team #1 <img src=x> [a](http://a.test) ``` `x` </details>\n```\n# Big\r\x1b[2J"


def entry(name, kind="heal", text="Save", **fields):
    return Entry(id=name, kind=kind, title=text, reason=text, tests=(text,), **fields)


def review(*entries):
    return Review(entries, Flags("--write"))


def with_markup():
    texts = dict.fromkeys(("file", "old", "new", "obstacle"), MARKUP)
    sketch = Sketch("button", MARKUP, MARKUP, (MARKUP,))
    return review(entry("a", text=MARKUP, before=sketch, diff=f"--- a\n+++ b\n+{MARKUP}\n-```\n", **texts))


def test_page_text_is_only_ever_code_in_markdown():
    tokens = MarkdownIt().parse(markdown_review(with_markup()))
    tokens += [child for each in tokens for child in each.children or ()]
    assert {each.type for each in tokens if re.search("@team|img|Big", each.content)} == {
        "inline",
        "code_inline",
        "fence",
    }
    assert sum(each.type == "fence" for each in tokens) == 1


def test_long_markdown_fits_a_comment_and_keeps_the_failures():
    heals = (entry(f"h{n}", text="é" * 300) for n in range(500))
    text = markdown_review(review(*heals, entry("bug", "other")))
    assert len(text.encode()) < 65_536
    assert "`bug`" in text
    assert f"**{501 - text.count('#### ')} more did not fit" in text


def test_page_text_stays_text_in_html(page):
    page.show(html_review(with_markup()))
    assert page.driver.execute_script("return document.images.length") == 0
    assert "<img src=x>" in page.element("h3").text
    assert "there is no photo" in page.element(".sketch").text


def test_the_page_shows_the_arguments_for_what_is_ticked(page):
    heals = entry("h1", is_selected=True), entry("h2", is_selected=True), entry("h3", obstacle="No.")
    page.show(html_review(review(*heals, entry("s1", "suggestion"), entry("s2", "suggestion"))))
    shown = [page.element("footer code").text]
    for name in ("s1", "s2", "h1", "h2", "s2"):
        page.driver.execute_script("arguments[0].click()", page.element(f"[value={name}]"))
        shown.append(page.element("footer code").text)
    assert shown == [
        "--write",
        "--write --accept=s1",
        "--write --accept=s2",
        "--write --only=h2 --accept=s2",
        "--write --only=s2 --accept=s2",
        "",
    ]


def test_one_refused_spelling_is_one_entry_and_other_failures_differ_by_reason(tmp_path):
    (tmp_path / "a.ts").write_text("const save = page.locator('#save');\nawait save.click();\n")
    asked = LiveLookup("playwright", "", "#save", stack=(("a.ts", 2),))
    failures = [Failure("Gone.", True, asked), Failure("It is gone.", True, asked)]
    failures += [
        Failure("It is disabled.", False, asked),
        Failure("An error page.", False, stack=(("a.ts", 9),)),
    ]
    outcomes = [Outcome(f"t{n}", False, failures=[each]) for n, each in enumerate(failures)]
    made = review_of(tmp_path, outcomes, make_patch(tmp_path, outcomes))
    assert made.summary == "1 refusal, 2 other failures"
    assert [(each.place, each.tests) for each in made.entries] == [
        ("a.ts:1", ("t0", "t1")),
        ("a.ts:2", ("t2",)),
        ("a.ts:9", ("t3",)),
    ]


def test_a_locator_that_was_put_together_in_the_run_is_not_shown(tmp_path):
    (tmp_path / "a.py").write_text("page.get_by_text(token).click()\n")
    asked = LiveLookup("playwright", "", 'internal:text="hunter2"i', stack=(("a.py", 1),))
    outcomes = [Outcome("t", False, failures=[Failure("Gone.", True, asked)])]
    text = markdown_review(review_of(tmp_path, outcomes, make_patch(tmp_path, outcomes)))
    assert ("a.py:1" in text, "hunter2" in text) == (True, False)
