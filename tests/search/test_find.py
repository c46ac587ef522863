import logging

import pytest

import surefoot
from surefoot import history
from surefoot.model.settings import Search
from surefoot.search.encoding import DEFAULT_MODEL, load_encoder
from surefoot.search.fusion import fused, promotion_score
from surefoot.search.similarity import MOST_WORDS, SHORTLIST
from tests.page.redrawn import Redrawn
from tests.plain_words import embedded_by
from tests.search.shops_and_forms import BRANDS, PLAIN, shop

PEOPLE = "".join(
    f'<tr><td><input type="checkbox" id="tick-{name}"></td><td><a href="/people/{name}">{name}</a></td>'
    f'<td><button id="edit-{name}"><i class="fa fa-pencil"></i></button><button id="bin-{name}">🗑</button></td></tr>'
    for name in ("Ada", "Grace", "Edsger")
)
OFFICE = f"""<header><button id="menu">☰</button><a id="help-top" href="/help">Help</a></header>
<main><h1 id="title">People</h1><table>{PEOPLE}</table>
<label>First name <input id="first"></label><label>Last name <input id="last"></label>
<p>Last login <button id="login-today">Today</button></p><p>Joined <button id="joined-today">Today</button></p>
<select id="size" aria-label="Size"><option>Small<option>Enormous</select>
<input type="checkbox" id="news" hidden><label id="news-label" for="news">Send me offers</label>
<div id="custom" style="cursor: pointer"><span>Archive everything</span></div>
<button id="save">Save</button><button id="save-more">Save and add another</button><button hidden>Log out</button></main>
<footer><a id="help-bottom" href="/help">Help</a></footer>"""


@pytest.fixture(scope="module")
def page(page):
    return Redrawn(page)


def first_id(page, words):
    matches = surefoot.find(page.driver, words)
    return matches[0].element.get_attribute("id") if matches else None


def use_settings(home, text):
    home.mkdir(exist_ok=True)
    (home / "surefoot.toml").write_text(text)


def test_finds_each_kind_of_target(page):
    page.show(OFFICE)
    expected = {
        "edit Grace": "edit-Grace",
        "delete Edsger": "bin-Edsger",
        "trash icon in the first row": "bin-Ada",
        "tick the second checkbox": "tick-Grace",
        "pencil in row 3": "edit-Edsger",
        "hamburger menu": "menu",
        "Help link in the footer": "help-bottom",
        "Help link in the header": "help-top",
        "enter the first name": "first",
        "type Byron as surname": "last",
        "Today next to Last login": "login-today",
        "choose Enormous": "size",
        "check send me offers": "news-label",
        "archive everything": "custom",
        "Save": "save",
        "the People heading": "title",
    }
    assert {words: first_id(page, words) for words in expected} == expected


def test_gives_nothing_when_nothing_fits(page):
    page.show(OFFICE)
    absent = [
        "edit Barbara",
        "log out",
        "enter the password",
        "print Ada",
        "the ninth checkbox",
        "book a flight",
    ]
    assert {words: first_id(page, words) for words in absent} == dict.fromkeys(absent)


@pytest.mark.parametrize("products", [PLAIN, BRANDS], ids=["plain", "brands"])
@pytest.mark.parametrize(("gone", "word"), list(enumerate(["phone", "laptop", "tablet"])))
def test_does_not_add_another_product_when_the_named_one_is_gone(page, products, gone, word):
    page.show(shop(products[:gone] + products[gone + 1 :]))
    assert surefoot.find(page.driver, f"add {word} to cart") == []


def test_only_a_clear_match_is_sure(page):
    page.show(OFFICE)
    for words, sure in ("Save", [True, False]), ("Help", [False, False]):
        assert [each.is_sure for each in surefoot.find(page.driver, words)[:2]] == sure


@pytest.mark.parametrize(
    "other",
    [
        '<div style="overflow: hidden; width: 200px"><p style="translate: 100%"><button>Save</button></div>',
        '<p><button style="position: absolute; left: -999px">Save</button>',
        '<div><div><p><button>Save</button></div></div><div style="position: fixed; inset: 0"></div>',
    ],
    ids=["cut off", "off the page", "under a backdrop"],
)
def test_what_a_person_can_see_comes_first(page, other):
    page.show(f'{other}<div style="position: relative"><button id="seen">Save</button></div>')
    best = surefoot.find(page.driver, "save")[0]
    assert (best.element.get_attribute("id"), best.is_close) == ("seen", False)


def test_what_a_pane_has_scrolled_away_counts_as_seen(page):
    rows = "".join(f'<p style="height: 40px"><button id="open-{n}">Open</button>' for n in range(1, 6))
    page.show(f'<div style="overflow: auto; height: 60px">{rows}</div><div style="height: 300px"></div>')
    assert first_id(page, "the fourth Open button") == "open-4"


def test_a_row_under_a_banner_is_still_counted(page):
    rows = "".join(
        f'<li style="height: 40px"><div><p style="margin: 0"><b><button id="open-{n}">Open</button></b></p></div>'
        for n in range(1, 5)
    )
    page.show(f'<ul>{rows}</ul><div style="position: fixed; inset: 0 0 auto; height: 45px">Cookies</div>')
    assert first_id(page, "the second Open button") == "open-2"


def test_an_ordinal_counts_in_the_list_that_is_named(page):
    lists = {"Fruit": ("Apple", "Pear", "Plum"), "Tools": ("Saw", "Drill", "Clamp")}
    page.show(
        "".join(
            f"<section><h2>{title}</h2><ul>{''.join(f'<li><a href=/{each} id={each}>{each}</a>' for each in names)}</ul></section>"
            for title, names in lists.items()
        )
    )
    assert first_id(page, "open the second entry under Tools") == "Drill"


def test_a_label_that_is_tied_to_nothing_names_the_field_in_its_box(page):
    rows = {"staff": ("Staff", "May enter the office"), "active": ("Active", "Untick to lock out")}
    page.show(
        "".join(
            f"<div><label>{label}</label><div><input type=checkbox id={name}><small>{hint}</small></div></div>"
            for name, (label, hint) in rows.items()
        )
    )
    assert surefoot.find(page.driver, "tick Active")[0].is_sure
    assert first_id(page, "tick Active") == "active"


def test_an_empty_page_has_no_matches(page):
    page.show("")
    assert surefoot.find(page.driver, "save") == []


def test_a_match_has_its_parts_and_leads_to_a_chain(page):
    page.show(shop(PLAIN))
    best, *others = surefoot.find(page.driver, "add phone to cart")
    assert best.name == 'button "Add to Cart" under "Phone"'
    assert best.score == pytest.approx(
        (best.semantic + 0.5 * best.heuristic + 0.2 * best.history) / 1.7, abs=0.002
    )
    assert (best.semantic, best.history, best.is_close, best.notice) == (1, 0, False, "")
    assert all(each.score < best.score for each in others)
    assert (
        surefoot.resolve(page.driver, surefoot.capture(page.driver, best.element), timeout=0).element
        == best.element
    )


def test_says_when_the_best_are_close(page):
    page.show(shop(PLAIN))
    assert [each.is_close for each in surefoot.find(page.driver, "add to cart")[:3]] == [True] * 3


def test_an_accepted_match_wins_a_tie(page):
    page.show(shop(PLAIN))
    surefoot.find(page.driver, "add tablet to cart")[0].accept()
    best, second, *_ = surefoot.find(page.driver, "add to cart")
    assert "Tablet" in best.name
    assert (best.history, second.history) == (pytest.approx(0.7 * 0.85 * 0.5, abs=0.001), 0)


def test_heuristics_and_history_cannot_overturn_a_clear_semantic_lead(page):
    deep = (
        "<div>" * 12
        + '<span id="ember123" class="css-1x2y3z" role="button">Export report</span>'
        + "</div>" * 12
    )
    page.show(f'{deep}<button id="export" class="export">Export</button>')
    favourite = surefoot.find(page.driver, "export")[0]
    for _ in range(12):
        favourite.accept()
    best, second = surefoot.find(page.driver, "export report")[:2]
    assert (second.element, second.heuristic, second.history) == (favourite.element, 1, 0.5)
    assert best.element.text == "Export report"
    assert best.heuristic < 0.7
    # At the very worst, they make up for 0.6 of semantic score.
    assert fused(1, 0, 0, Search()) > fused(0.39, 1, promotion_score(1000, 0), Search())


@pytest.mark.parametrize(
    ("successes", "failures", "score"), [(0, 0, 0), (2, 2, 0.14875), (6, 0, 0.425), (9, 1, 0.45), (0, 12, 0)]
)
def test_promotion_follows_the_specification(successes, failures, score):
    assert promotion_score(successes, failures) == pytest.approx(score)


def test_fusion_follows_the_specification():
    assert [round(fused(each, 0.6, 0, Search()), 2) for each in (0.85, 0.45, 0.5)] == [0.68, 0.44, 0.47]


def test_without_a_model_the_fallback_answers_and_says_so(page, home, caplog):
    use_settings(home, '[search]\nmodel = "none"')
    page.show(shop(PLAIN))
    with caplog.at_level(logging.WARNING):
        best = surefoot.find(page.driver, "add laptop to cart")[0]
    assert "Laptop" in best.name
    assert "n-gram" in best.notice
    assert caplog.messages == [best.notice]


def test_a_damaged_history_is_a_notice(page, home):
    home.mkdir()
    history.history_file().write_text("not a database" * 100)
    page.show(shop(PLAIN))
    assert "history" in surefoot.find(page.driver, "add phone to cart")[0].notice


def test_meaning_must_weigh_the_most(page, home):
    use_settings(home, "[search]\nheuristic = 2")
    with pytest.raises(surefoot.InputError, match=r"search\.semantic is 1\. Meaning must lead"):
        surefoot.find(page.driver, "save")


@pytest.mark.parametrize("words", ["", "  \n", "!!", "save " * 200])
def test_unusable_words_are_refused(page, words):
    with pytest.raises(surefoot.InputError, match="words"):
        surefoot.find(page.driver, words)


@pytest.mark.parametrize(
    "words", ["the", "please ", "click", "0th row", "last", "nth", "type in", "a\ud83d", "保存", "²"]
)
def test_odd_words_get_an_answer(page, words):
    page.show(OFFICE)
    assert all(0 <= each.score <= 1 for each in surefoot.find(page.driver, words))


def test_embeds_a_shortlist_and_then_only_what_changed(page, monkeypatch):
    page.show(
        "".join(f'<p><a href="/{n}">Parcel {n} of the shortlist test</a></p>' for n in range(1500))
        + "<button id=go>Dispatch</button>"
    )
    embedded = embedded_by(load_encoder(DEFAULT_MODEL), monkeypatch)
    assert first_id(page, "dispatch") == "go"
    first = len(embedded)
    assert SHORTLIST - 1 <= first < SHORTLIST + MOST_WORDS
    page.driver.execute_script("document.querySelector('a').textContent = 'Parcel 0 of the test'")
    assert first_id(page, "dispatch") == "go"
    assert [each for each in embedded[first:] if each != "dispatch"] == ["Parcel 0 of the test"]


def test_searches_only_a_modal_dialog(page):
    page.show(
        "<button>Save</button><dialog><button id=inside>Save</button></dialog><script>document.querySelector('dialog').showModal()</script>"
    )
    assert [each.element.get_attribute("id") for each in surefoot.find(page.driver, "save")] == ["inside"]


def test_selenium_searches_the_frame_that_it_is_in(page):
    page.show('<button id="outer">Pay</button><iframe srcdoc="<button id=inner>Pay</button>"></iframe>')
    page.driver.switch_to.frame(0)
    try:
        assert first_id(page, "pay") == "inner"
    finally:
        page.driver.switch_to.default_content()


def test_works_with_playwright_and_in_shadow_roots(playwright_page):
    playwright_page.set_content(
        f"<div></div><script>document.querySelector('div').attachShadow({{mode: 'open'}}).innerHTML = `{shop(PLAIN)}`</script>"
    )
    assert (
        surefoot.find(playwright_page, "add laptop to cart")[0].element.get_attribute("data-answer") == "12"
    )


def test_a_switch_at_the_end_of_a_row_is_called_by_that_row(page):
    rows = "".join(
        f"<div><p><b>{name}</b> Synced daily</p><p><input type=checkbox id={name}></div>"
        for name in ("Slack", "Trello", "Dropbox")
    )
    page.show(rows)
    assert first_id(page, "Trello toggle") == "Trello"


def test_the_word_of_a_ligature_icon_is_its_picture(page):
    page.show(
        "".join(
            f"<button id={word}><i class=material-icons>{word}</i></button>"
            for word in ("home", "delete", "search")
        )
    )
    assert first_id(page, "the bin icon") == "delete"


def test_ticking_a_row_means_its_checkbox(page):
    page.show(OFFICE)
    assert first_id(page, "tick Grace") == "tick-Grace"
