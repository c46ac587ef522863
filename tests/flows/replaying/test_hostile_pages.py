import pytest

from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from tests.flows.replaying.player import css, write_flow

STRICTEST = "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
# Not "parentNode": chromedriver itself never returns an element from such a form.
SHADOWING = "id children childNodes parentElement assignedSlot host matches closest contains name"
FIELDS = "".join(f"<input type=hidden name={name}>" for name in SHADOWING.split())


def order(button):
    return f"""<h1>Order</h1><img name=host><form action=/ordered>{FIELDS}
    <label>Name <input name=who></label> <label>PIN <input name=pin></label>
    <label>Day <input type=date name=day></label> <label><input type=checkbox name=gift>Gift</label>
    <select name=size aria-label=Size><option>S<option>M</select>{button}</form>"""


def test_fills_heals_and_photographs_under_a_strict_policy_in_a_form_whose_fields_shadow_its_properties(
    player,
):
    send = player.record(order("<button data-testid=send-order>Send</button>"), "button")
    player.site.put(order("<button>Send</button>"), headers={"Content-Security-Policy": STRICTEST})
    player.site.put("<p>Thanks</p>", "/ordered")
    write_flow(
        player.path,
        player.site,
        s.Hover(target=css("form")),
        s.ExpectText(target=css("form"), text="Name PIN Day Gift S M Send"),
        s.Fill(target=css("[name=who]"), value="Zoë"),
        s.Fill(target=css("[name=pin]"), value=s.Variable(variable="PIN", secret=True)),
        s.Fill(target=css("[name=day]"), value="2031-02-03"),
        s.Check(target=css("[name=gift]")),
        s.Select(target=css("select"), options=["M"]),
        s.Click(target=send),
        s.ExpectText(target=css("p"), text="Thanks"),
    )
    result = player.again(timeout=5, variables={"PIN": "4711"}, screenshots=True, update=True)
    assert result.status == "healed", result.message
    assert player.read("location.search").endswith("&who=Zo%C3%AB&pin=4711&day=2031-02-03&gift=on&size=M")
    assert len(result.steps[-2].screenshots) == 1
    assert load_flow(player.path).steps[1].target.chain.fingerprint.element.tag == "form"


def test_a_form_that_covers_the_element_is_named_by_its_own_id(player):
    html = f"<button>Go</button><form id=cookies style='position: fixed; inset: 0'>{FIELDS}</form>"
    assert 'covered by <form id="cookies">' in player.play(html, s.Click(target=css("button"))).message


REDRAWING = """<input id=field><button onclick="clicks++">Steady</button><p id=box onpointerdown="clicks++"></p>
<script>clicks = 0; (function draw() {
  box.innerHTML = "<button>Restless</button>"; requestAnimationFrame(draw) })()</script>"""


def test_on_a_page_that_redraws_every_frame_what_stays_is_used_and_what_does_not_is_refused(player):
    result = player.play(
        REDRAWING,
        s.Fill(target=css("input"), value="Ada"),
        s.Click(target=css("body > button")),
        s.Click(target=css("p button")),
        timeout=1,
    )
    assert [each.status for each in result.steps] == ["passed", "passed", "passed", "failed"]
    assert "keeps being replaced" in result.message
    assert player.read("[field.value, clicks]") == ["Ada", 1]


@pytest.mark.parametrize(
    "step",
    [s.Click(target=css("[title='\ud83d']")), s.ExpectText(target=css("p"), text="\ud83d")],
    ids=["in a locator", "in a value"],
)
def test_half_an_emoji_fails_its_step_and_not_the_replay(player, step):
    result = player.play("<p>Text</p>", step, timeout=0, update=True)
    assert [each.status for each in result.steps] == ["passed", "failed"]
