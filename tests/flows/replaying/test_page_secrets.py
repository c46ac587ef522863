"""Secrets that no variable holds."""

import io

import msgspec
import pytest
from PIL import Image

from surefoot.flows import steps as s
from tests.flows.replaying.player import css
from tests.page.made_up import guid, leaks, token, vendor_key

KEY, SESSION = vendor_key(), guid()
PAGE = f"""<script>history.replaceState(0, "", "/?session={SESSION}")</script>
<p>Your key is <b title={KEY}>{KEY}</b></p><select><option>{KEY}</select>
<button onclick="alert('Copied {KEY}')">Copy</button>"""


def written(result, home):
    files = [each.read_bytes().decode("latin-1") for each in home.glob("history*")]
    return "".join([msgspec.json.encode(result).decode(), *files])


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([s.ExpectText(target=css("p"), text="Hi")], 'but it is "Your key is •••'),
        ([s.ExpectUrl(url="/other")], "/?session="),
        ([s.Select(target=css("select"), options=("Other",))], 'It offers "[secret]"'),
        ([s.Click(target=css("button")), s.Click(target=css("p"))], 'A dialog is open: "Copied [secret]"'),
    ],
)
def test_a_failure_quotes_the_page_without_its_secrets(player, home, steps, message):
    result = player.play(PAGE, *steps)
    assert message in result.message
    assert result.steps[1].url.endswith("/?session=[secret]")
    assert not any(leaks(each, written(result, home)) for each in (KEY, SESSION))


def test_a_secret_in_the_flow_itself_is_in_no_result_or_history(player, home):
    result = player.play(PAGE, s.Click(target=css(f"[title={KEY}]")), s.Click(target=css("p")))
    assert result.status == "passed"
    assert '"selector":"p"' in written(result, home)
    assert not leaks(KEY, written(result, home))


def test_an_updated_flow_holds_no_secret_of_the_page(player):
    result = player.play(PAGE, s.Click(target=css("b")), update=True)
    assert result.updated == (2,)
    assert not leaks(KEY, player.path.read_text("utf-8"))


def test_screenshots_are_the_same_whatever_the_key(player):
    def picture(text):
        result = player.play(f"<p>{text}</p>", s.ExpectUrl(url="/other"), screenshots=True)
        return Image.open(io.BytesIO(result.steps[1].screenshots[0])).tobytes()

    assert picture(token()) == picture(token())
    assert picture("One") != picture("Another")
