import io
from urllib.parse import quote_plus

import msgspec
import pytest
from PIL import Image

from surefoot.flows import steps as s
from surefoot.flows.replaying.redaction import Secrets
from tests.flows.replaying.player import css

PASSWORD = s.Variable(variable="PASSWORD", secret=True)
SECRET = "hunter 2&é/x"


@pytest.mark.parametrize(
    ("secret", "shown", "scrubbed"),
    [
        (SECRET, f"/in?p={quote_plus(SECRET)}&a=1", "/in?p=[secret]&a=1"),
        (SECRET, f"Hello {SECRET.upper()}!", "Hello [secret]!"),
        ("4242424242424242", "Card 4242 4242-4242 4242.", "Card [secret]."),
        ("a-very-long-token-0123456789", 'link "a-very-l…"', 'link "[secret]…"'),
        ('say "hi"', r'[title="say \"hi\""]', '[title="[secret]"]'),
        ("hunter2", "A hunter at http://ann:pw@host/a@b", "A hunter at http://host/a@b"),
    ],
)
def test_scrubs_a_secret_as_pages_spell_it(secret, shown, scrubbed):
    assert Secrets([secret]).scrub(shown) == scrubbed


def test_a_secret_that_the_page_repeats_is_in_no_result_flow_or_history(player, home):
    page = "<input oninput='echo.textContent = value; history.replaceState(0, ``, `?p=${encodeURIComponent(value)}`)'><p id=echo></p>"
    steps = [s.Fill(target=css("input"), value=PASSWORD), s.ExpectVisible(target=css("p"))]
    options = {"variables": {"PASSWORD": SECRET}, "update": True}
    passed = player.play(page, *steps, **options)
    assert (passed.updated, player.read("echo.textContent")) == ((2,), SECRET)
    assert "would hold a secret" in passed.warnings[0]
    written = [player.path.read_bytes(), *(each.read_bytes() for each in home.iterdir())]
    failed = player.play(page, *steps, s.ExpectText(target=css("p"), text="Hi"), **options)
    assert 'but it is "[secret]"' in failed.message
    assert b"hunter" not in b"".join([msgspec.json.encode([passed, failed]), *written])


def test_screenshots_are_the_same_whatever_the_secret(player, other_site):
    inner = other_site.put(
        "<script>onmessage = (event) => document.body.innerHTML = `<p>Hi <b style='display: block'>${event.data}</b>`</script><body>"
    )
    page = f"<input style='caret-color: transparent' spellcheck=false oninput='echo.textContent = value; frames[0].postMessage(value, `*`)'><p id=echo></p><iframe src={inner}></iframe>"

    def picture(variable, value):
        steps = [s.Fill(target=css("input"), value=variable), s.ExpectUrl(url="/other")]
        result = player.play(page, *steps, variables={"PASSWORD": value}, screenshots=True)
        return Image.open(io.BytesIO(result.steps[2].screenshots[0])).tobytes()

    public = s.Variable(variable="PASSWORD")
    assert len({picture(PASSWORD, "first-one"), picture(PASSWORD, "another")}) == 1
    assert player.read("document.getAnimations().length") == 0
    assert len({picture(public, "first-one"), picture(public, "another")}) == 2
