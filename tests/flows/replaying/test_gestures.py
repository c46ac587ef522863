"""Spots, drags, scrolls, viewports, and reaching an element past menus, bars and toasts."""

import pytest

from surefoot.flows import steps as s
from tests.flows.replaying.player import css, write_flow

LOG = "<script>log = []</script>"
TRACK = "<div id=track style='width:{}px; height:20px; margin-top:1500px' onpointerdown='log.push(Math.round(event.offsetX / offsetWidth * 100))'>{}</div>"


def test_the_viewport_holds_from_the_start_in_every_tab_until_it_is_resized(player, site):
    size = "<p id=p></p><a href=/ target=_blank>More</a><script>(onresize = () => p.textContent = [innerWidth, innerHeight])()</script>"
    site.put(size)
    write_flow(
        player.path,
        site,
        s.ExpectText(target=css("p"), text="500,400"),
        s.Click(target=css("a")),
        s.ExpectText(target=css("p"), text="500,400", tab=1),
        s.Resize(viewport=s.Viewport(width=1700, height=1100), tab=1),
        s.ExpectText(target=css("p"), text="1700,1100"),
        viewport=s.Viewport(width=500, height=400),
    )
    result = player.again(timeout=5)
    assert result.status == "passed", result.message
    player.passes(size)
    assert player.read("innerWidth") == 1280


@pytest.mark.parametrize(("width", "size"), [(400, None), (800, (400, 20))])
def test_a_click_falls_on_its_spot_which_scales_with_the_element(player, width, size):
    click = s.Click(target=css("#track"), spot=s.Spot(x=320, y=8, size=size))
    player.passes(LOG + TRACK.format(width, ""), click)
    assert player.read("log") == [80]


def test_a_spot_that_is_gone_fails_a_wordless_element_but_not_one_with_words(player):
    click = s.Click(target=css("#track"), spot=s.Spot(x=320, y=8))
    assert "recorded spot" in player.play(LOG + TRACK.format(200, ""), click).message
    assert (
        "recorded spot" in player.play(LOG + TRACK.format(200, "0 to 9 <i role=slider>|</i>"), click).message
    )
    assert player.read("log") == []
    player.passes(LOG + TRACK.format(200, "Details"), click)
    assert player.read("log") == [50]


def test_a_drag_by_offset_is_seen_by_handlers_that_wait_for_frames_and_may_leave_the_window(player):
    page = """<canvas width=300 height=2000></canvas><script>
    onpointerdown = (down) => requestAnimationFrame(() => {
      log.push([down.offsetX, down.offsetY]);
      onpointermove = (move) => requestAnimationFrame(() => last = [move.x - down.x, move.y - down.y]);
      onpointerup = () => log.push(last) })</script>"""
    canvas, spot = css("canvas"), s.Spot(x=50, y=1500)
    player.passes(
        LOG + page,
        s.DragBy(target=canvas, spot=spot, path=[(40, 0), (90, 300)]),
        s.DragBy(target=canvas, spot=spot, path=[(-500, 0)]),
    )
    assert player.read("log") == [[50, 1500], [90, 300], [50, 1500], [-58, 0]]


def test_a_drop_spot_is_where_the_row_stood_before_the_list_shifted(player):
    rows = "".join(f"<p id={each} style='margin:0; height:40px'>{each}</p>" for each in "abcd")
    page = f"""<div id=list style='user-select:none'>{rows}</div><script>
    list.onpointerdown = ({{target}}) => {{ target.remove();
      onpointerup = ({{y}}) => list.insertBefore(target, list.children[Math.floor((y - 8) / 40)]) }}</script>"""
    player.passes(
        page, s.Drag(target=css("#a"), to=css("#c"), spot=s.Spot(x=5, y=5), to_spot=s.Spot(x=5, y=30))
    )
    assert player.read("list.textContent") == "bcad"


def test_a_scroll_keeps_on_while_a_list_grows_and_ends_where_the_list_does(player, site):
    site.put("", "/rows")
    page = """<div id=list style='height:200px; overflow:auto'></div><script>
    add = () => list.insertAdjacentHTML('beforeend', '<div style="height:400px">Row</div>');
    add(); let busy;
    list.onscroll = async () => { if (busy || list.children.length == 4) return;
      busy = true; await fetch('/rows?delay=0.2'); busy = false; add() }</script>"""
    player.passes(page, s.Scroll(target=css("#list"), y=900), patience=1)
    assert player.read("list.scrollTop") == 900
    player.passes(page, s.Scroll(target=css("#list"), y=9000), patience=1)
    assert player.read("list.scrollTop") == 1400


def test_a_scroll_of_html_moves_its_frame_and_one_without_a_target_the_top_page(player, site):
    site.put("<p style='height:3000px'>Tall", "/tall")
    inner = s.Scroll(target=css("html", frames=css("iframe").locators), y=700)
    player.passes("<iframe src=/tall></iframe><p style='height:3000px'>", inner, s.Scroll(y=300))
    assert player.read("[frames[0].scrollY, scrollY]") == [700, 300]


def test_a_hovered_menu_stays_open_when_its_item_must_be_scrolled_to(player):
    page = """<style>nav {position:absolute; top:calc(100vh - 60px); left:9px} a {display:none; position:absolute; top:100px; left:300px}
    nav:hover a {display:block}</style><p style='height:3000px'></p><nav><b>Menu</b><a onclick='log.push(1)'>Item</a></nav>"""
    player.passes(LOG + page, s.Hover(target=css("b")), s.Click(target=css("a")))
    assert player.read("log") == [1]


@pytest.mark.parametrize(
    "control",
    [
        "<span style='position:relative'><input type=checkbox style='opacity:0; position:absolute; z-index:-1'><i id=skin style='padding:9px 30px'></i></span><script>skin.addEventListener('click', () => log.push(1))</script>",
        "<div style='position:relative; width:200px' onclick='log.push(1)'><input role=combobox style='width:4px'><b style='position:absolute; inset:0'>Small</b></div>",
    ],
)
def test_an_input_under_its_styled_control_is_clicked_through_that_control(player, control):
    player.passes(LOG + control, s.Click(target=css("input")))
    assert player.read("log") == [1]


def test_a_button_over_a_transparent_input_is_not_clicked_in_its_stead(player):
    page = "<div style='position:relative'><input style='opacity:0'><button style='position:absolute; inset:0'>Clear</button></div>"
    assert "covered by <button>" in player.play(page, s.Click(target=css("input"))).message


def test_a_target_is_reached_in_the_gap_between_sticky_bars(player):
    bars = "<p style='position:fixed; margin:0; inset:0 0 40%'></p><p style='position:fixed; margin:0; inset:85% 0 0'></p>"
    player.passes(
        f"{LOG}<button style='margin:2000px 0' onclick='log.push(1)'>Go</button>{bars}",
        s.Click(target=css("button")),
    )
    assert player.read("log") == [1]


def test_the_pointer_leaves_a_toast_that_stays_while_it_is_hovered(player):
    page = """<button id=save onclick='toast.hidden = false'>Save</button><button id=next onclick='log.push(1)'>Next</button>
    <div id=toast hidden style='position:fixed; top:0; left:0; width:300px; height:80px'>Saved</div>
    <script>setInterval(() => { if (!toast.hidden && (seen = !toast.matches(':hover') && +self.seen + 1) > 3) toast.remove() }, 100); seen = 0</script>"""
    player.passes(LOG + page, s.Click(target=css("#save")), s.Click(target=css("#next")))
    assert player.read("log") == [1]


def test_checks_of_ticks_and_chosen_options(player):
    page = "<label><input type=checkbox checked>Gift</label><select multiple><option selected value=s>Small<option>Large</select>"
    box, sizes = css("label"), css("select")
    player.passes(
        page,
        s.ExpectChecked(target=box),
        s.ExpectSelected(target=sizes, option="s", by="value"),
        s.ExpectSelected(target=sizes, option="Large", selected=False),
    )
    for step, message in [
        (s.ExpectChecked(target=box, checked=False), "to be unchecked, but it is checked"),
        (s.ExpectSelected(target=sizes, option="Large"), 'label "Large", but it is "Small"'),
        (s.ExpectSelected(target=sizes, option="Small", selected=False), "not to be chosen"),
    ]:
        assert message in player.play(page, step, timeout=0).message


SHIFTING = """<style>#menu a { display: none } #menu:hover a { display: block; height: 40px } button { display: block; height: 40px }</style>
<div id=menu>File<a href=# onclick="log.push('quit')">Quit</a></div>
<div onpointerdown="log.push(event.target.id)"><button id=keep>Keep</button><button id=erase>Erase</button></div>"""


def test_a_press_follows_an_element_that_shifts_as_the_pointer_leaves_a_menu(player):
    leaving = s.Hover(target=css("#menu")), s.Click(target=css("#menu a")), s.Click(target=css("#keep"))
    player.passes(LOG + SHIFTING, *leaving)
    assert player.read("log") == ["quit", "keep"]


def test_an_element_that_always_dodges_the_pointer_fails_and_nothing_else_is_pressed(player):
    dodging = """<div onpointerdown="log.push(event.target.id)" id=floor style="height: 400px">
    <button id=shy onpointerenter="style.marginLeft = offsetLeft < 100 ? '300px' : 0">Catch</button></div>"""
    assert "moves away" in player.play(LOG + dodging, s.Click(target=css("#shy"))).message
    assert player.read("log") == []
