import pytest

from surefoot.matching.word_rarity import Rarity
from surefoot.matching.words import are_opposed, normalized, words_in


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Save changes", "SAVE  CHANGES!"),
        ("Cart (3)", "Cart (14)"),
        ("保存", "保 存"),
        ("氏名（カナ）", "氏名 (カナ)"),
    ],
)
def test_reads_the_same(one, other):
    assert normalized(one) == normalized(other)


@pytest.mark.parametrize(("one", "other"), [("News", "New"), ("Page 2", "Page 3"), ("+", "-"), ("«", "»")])
def test_reads_otherwise(one, other):
    assert normalized(one) != normalized(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Archive", "Unarchive"),
        ("Activate user", "Deactivate user"),
        ("Sign in", "Log out"),
        ("ログイン", "ログアウト"),
    ],
)
def test_opposites(one, other):
    assert are_opposed(words_in(one), words_in(other))
    assert are_opposed(words_in(other), words_in(one))


@pytest.mark.parametrize(
    ("one", "other"), [("Sign in", "Log in"), ("Save", "Save and close"), ("Next", "Continue")]
)
def test_not_opposites(one, other):
    assert not are_opposed(words_in(one), words_in(other))


def test_a_rare_word_counts_for_more():
    rarity = Rarity([words_in("Order")] * 30 + [words_in("Refund")])
    wanted = words_in("Refund order")
    assert rarity.share(wanted, words_in("Refund")) > 0.8 > 0.2 > rarity.share(wanted, words_in("Order"))
