import io
from urllib.parse import quote_plus

import msgspec
import pytest
from PIL import Image

from surefoot.flows import steps as s
from surefoot.flows.flow import Flow
from surefoot.flows.replaying.flow_texts import FlowTexts
from surefoot.flows.replaying.redaction import Secrets
from surefoot.flows.wording import step_in_words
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


SIGN_IN = """<h1>Admin</h1><label>Name <input id=name></label>
<label>Password <input id=password type=password oninput='echo.textContent = `You typed "${value}" here`'></label>
<button onclick='alert(password.value)'>Show password</button><p id=echo></p>"""


@pytest.mark.parametrize("word", ["password", "Password", "admin", "secret", "fill", "text", "2"])
def test_what_is_printed_does_not_depend_on_a_secret_that_is_a_plain_word(player, word):
    name, password, button = player.record(SIGN_IN, "#name", "#password", "button")
    steps = [
        s.Fill(target=name, value="admin"),
        s.Fill(target=password, value=s.Variable(variable="PASSWORD_2", secret=True)),
        s.ExpectVisible(target=button),
        s.ExpectValue(target=name, value="Forgot password?"),
        s.Navigate(url="/admin/?next=/admin/"),
    ]

    def printed(secret):
        result = player.play(SIGN_IN, *steps, variables={"PASSWORD_2": secret})
        return [
            (each.words, each.message, each.url, [(one.recorded, one.reason) for one in each.findings])
            for each in result.steps
        ]

    told, usual = printed(word), printed("unheard-of-1")
    assert told[2][0] == 'fill "Password" with $PASSWORD_2'
    if word == "admin":  # The field holds the secret, for all that replay knows.
        assert told.pop(4)[1] == usual.pop(4)[1].replace('"admin"', '"[secret]"')
    assert told == usual


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([s.ExpectText(target=css("p"), text="Hi")], 'Expected the text "Hi", but it is "[secret]".'),
        ([s.Click(target=css("button")), s.Click(target=css("p"))], 'A dialog is open: "[secret]". Add'),
    ],
)
def test_a_page_that_echoes_a_plain_word_is_hidden_whole(player, steps, message):
    typing = s.Fill(target=css("#password"), value=PASSWORD)
    assert message in player.play(SIGN_IN, typing, *steps, variables={"PASSWORD": "password"}).message


def test_the_field_named_like_its_secret_is_updated_and_the_echo_is_not(player):
    steps = [s.Fill(target=css("#password"), value=PASSWORD), s.ExpectVisible(target=css("p"))]
    page = "<input id=password type=password oninput='echo.textContent = value'><p id=echo></p>"
    assert player.play(page, *steps, variables={"PASSWORD": "password"}, update=True).updated == (2,)


@pytest.mark.parametrize(
    ("secret", "step", "words"),
    [
        ("swordfish", s.Fill(target=css("#pwd"), value="swordfish"), 'fill #pwd with "[secret]"'),
        ("password", s.Fill(target=css("#password"), value="password"), 'fill #password with "[secret]"'),
        ("swordfish", s.ExpectText(target=css("p"), text="It is swordfish"), 'expect p to read "[secret]"'),
        ("swordfish", s.Click(target=css("[title=swordfish]")), "click [secret]"),
        ("admin", s.Navigate(url="/admin/?pw=admin"), 'go to "[secret]"'),
        ("hunter2", s.Fill(target=css("[title=hunter2]"), value="Ann"), 'fill [title=[secret]] with "Ann"'),
        (
            "password1",
            s.Fill(target=css("#id_password1"), value=PASSWORD),
            "fill #id_password1 with $PASSWORD",
        ),
        ("hunter2", s.Fill(target=css("input"), value="hunter2"), 'fill input with "[secret]"'),
    ],
)
def test_a_step_is_masked_only_where_the_flow_holds_the_secret_in_clear(secret, step, words):
    secrets = Secrets([secret], FlowTexts([Flow(name="Old", steps=[step])]))
    assert secrets.scrub(step_in_words(step)) == words


@pytest.mark.parametrize(
    ("message", "scrubbed"),
    [
        ("http://admin.test/admin/users/", "http://admin.test/admin/users/"),
        ("http://admin.test/admin/in?a=1&pw=admin", "http://admin.test/admin/[secret]"),
        ('It says "No "admin" here".\n  Nearest: "Save".', 'It says "[secret]".\n  Nearest: "Save".'),
        ('It says "One.\nadmin.\nTwo". Go on.', 'It says "[secret]". Go on.'),
        ("""page.get_by_text('admin says "hi"')""", "page.get_by_text('[secret]')"),
    ],
)
def test_finds_the_pages_part_of_a_message(message, scrubbed):
    flow = Flow(name="Flow", base_url="http://admin.test", steps=[s.Navigate(url="/admin/")])
    assert Secrets(["admin"], FlowTexts([flow])).scrub_message(message) == scrubbed


def test_a_long_cookie_is_masked_to_its_end():
    cookie = "".join(f"{number:x}/" for number in range(1000))
    assert Secrets([cookie]).scrub(f"Is {cookie} or {quote_plus(cookie)}.") == "Is [secret] or [secret]."
