import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from surefoot.cli.terminal import out, plain


def test_markup_and_escape_codes_are_shown_and_not_obeyed(capsys):
    out.print(plain("[red]a[/b] :smile: \x1b[2J\u202eb\nc"))
    assert capsys.readouterr().out == "[red]a[/b] :smile: \\x1b[2J\\u202eb\\nc\n"


def test_lines_are_kept_on_request():
    assert plain("a\r\nb", keep_lines=True).plain == "a\\r\nb"


@given(st.text(st.characters(exclude_categories=[])))
def test_no_control_character_or_half_emoji_gets_through(text):
    assert not {unicodedata.category(letter) for letter in plain(text).plain} & {"Cc", "Cs", "Zl", "Zp"}
