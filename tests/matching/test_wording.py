import pytest

from surefoot.matching.recognition.wording import change, says_the_same, wording_of


def differs(one, other):
    return not change(wording_of(one), wording_of(other)).is_none


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Pay $19.00", "Pay $1,024.50"),
        ("Zur Kasse (7,10 €)", "Zur Kasse (76,10 €)"),
        ("+1.2%", "-3.5%"),
        ("Cart (3)", "Cart"),
        ("Inbox 3", "Inbox 12"),
        ("1 item", "12 items"),
        ("Like · 98", "Like · 1.2k"),
        ("Showing 1–10 of 53", "Showing 1–10 of 64"),
        ("Step 2 of 3", "Step 2 of 4"),
        ("2.1 GB of 15 GB used", "900 MB of 15 GB used"),
        ("Updated just now", "Updated 5 minutes ago"),
        ("Due on 3 March", "Due tomorrow"),
        ("Lieferung bis Dienstag, 4. März", "Lieferung bis Freitag, 16. Mai"),
        ("2025年3月4日（火）", "2025年6月20日（金）"),
        ("Finished in 4.2 s", "Finished in 1 min 9 s"),
        ("Good morning, Ann", "Good evening, Ann"),
        ("Sign in", "LOG IN"),
        ("Check out", "Checkout"),
        ("Brand color", "Brand colour"),
        ("Save", "Save changes"),
        ("Next", "Next ›"),
        ("Copy", "Copy (Ctrl+C)"),
        ("保存", "保 存"),
    ],
)
def test_another_run_or_spelling_is_no_change(one, other):
    assert not differs(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Delete selected", "Delete all"),
        ("Save", "Don't save"),
        ("Price: low to high", "Price: high to low"),
        ("Zoom +", "Zoom -"),
        ("C++", "C#"),
        ("Reserve AB+", "Reserve AB-"),
        ("Plan A", "Plan B"),
        ("CPU > 90%", "CPU < 90%"),
        ("90%ile", "95%ile"),
        ("10.0.1.11", "10.0.11.1"),
        ("Step 1 of 3", "Step 2 of 3"),
        ("Invoice 1041", "Invoice 1042"),
        ("Report (2024)", "Report (2025)"),
        ("Windows 10", "Windows 11"),
        ("Phone 15 Plus", "Phone 16 Plus"),
        ("Phone 128 GB", "Phone 256 GB"),
        ("12 Market Street", "14 Market Street"),
        ("12 Oaks Road", "14 Oaks Road"),
        ("Pen", "Pencil"),
        ("•••3fa2", "•••9c01"),
    ],
)
def test_a_word_sign_or_number_that_names_something_is_a_change(one, other):
    assert differs(one, other)


def test_a_test_that_names_an_amount_expects_that_amount():
    assert says_the_same("Pay $1.50", "Purchase $1.50")
    assert not says_the_same("Pay $1.50", "Pay $150")
