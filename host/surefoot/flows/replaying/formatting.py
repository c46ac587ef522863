"""Tells a field's own formatting of a text from lost or wrong characters."""

import re
import unicodedata
from decimal import Decimal

from surefoot.characters import folded

_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015/().,:_+'\u2019%]")
_AMOUNT = re.compile(
    r"([^\d\-\u2212]*)([\-\u2212]?)([^\d\-\u2212]*?)(\d[\d\s.,'\u2019]*?|)(?:[.,](\d{1,2}|\d{4,}))?(\D*)"
)
# What a mask may add: a country's code, or a currency, a unit or a short label.
_FIXED_PREFIX = r"(?:\W*\+\d{1,3}\W+|\d ?\(|\W*[^\W\d]{1,5}\W+|\W*)"
_FIXED_SUFFIX = r"(?:\W+[^\W\d]{1,5}\W*|[\W_]*)"


def visible_text(text: str) -> str:
    """Folded, and without the unseen marks that editors and date fields put around their parts."""
    return folded("".join(each for each in text if unicodedata.category(each) != "Cf"))


def is_formatted_from(shown: str, text: str) -> bool:
    """Whether a field that shows this has all of the text, and nothing else that a person entered."""
    shown, text = visible_text(shown).casefold(), visible_text(text).casefold()
    if not any(map(str.isdigit, text)):
        # An empty mask draws its places. Words have no formatting but their case.
        return shown == text or not (text or re.search(r"[^\W_]", re.sub(r"^\+\d{1,3}", "", shown)))
    if shown == text or "@" in text:
        return shown == text
    amount, shown_amount = _amount_in(text), _amount_in(shown)
    if amount is not None and (amount < 0 or amount % 1):
        return amount == shown_amount
    if amount is not None and shown_amount is not None and (amount == shown_amount or shown_amount < 0):
        return amount == shown_amount
    return _has_characters(shown, text) or _numbers_in(shown) == _numbers_in(text) != []


def bare_texts(text: str, shown: str) -> list[str]:
    """The text without what a mask may supply itself, given what the field made of the whole text."""
    starts = [
        each.start() for each in re.finditer(r"(?<=\W)\w", text) if shown.startswith(text[: each.start()])
    ]
    rests = [text[start:] for start in (*reversed(starts[:2]), 0)]
    bare = [re.sub(r"[\W_]", "", each) for each in rests]
    if _amount_in(text) is not None:
        bare.insert(0, re.sub(r"[^\d.,\-]|[.,](?=\d{3}(?!\d))", "", text))
    return [each for each in dict.fromkeys(bare) if each and each != text]


def _has_characters(shown: str, text: str) -> bool:
    kept = [each for each in _SEPARATORS.sub("", text) if unicodedata.category(each) != "Sc"]
    middle = f"(?:{_SEPARATORS.pattern})*".join(map(re.escape, kept))
    return bool(re.fullmatch(_FIXED_PREFIX + middle + _FIXED_SUFFIX, shown))


def _numbers_in(date: str) -> list[int]:
    """Of a date or a time, whose parts a field may pad with zeros."""
    is_date = re.fullmatch(r"\d{1,4}(?:[\s/.:\-]+\d{1,4}){2,}|\d\d? ?[\s/:] ?\d{1,4}", date)
    return [int(each) for each in re.findall(r"\d+", date)] if is_date else []


def _amount_in(text: str) -> Decimal | None:
    """None unless the text is one number, perhaps with a currency or a unit."""
    if not (match := _AMOUNT.fullmatch(text)):
        return None
    before, sign, between, whole, fraction, after = match.groups()
    is_grouped = re.fullmatch(r"\d*|\d{1,3}(?:\D\d{2,3})*\D\d{3}", whole)
    is_code = re.match(r"0\d", whole)
    if (
        is_code
        or not is_grouped
        or not (whole or fraction)
        or re.search(r"[^\W\d]{4}|@", before + between + after)
    ):
        return None
    if sign and re.search(r"\w$", before):
        return None
    return Decimal(f"{'-' * bool(sign)}{re.sub(r'[^0-9]', '', whole) or 0}.{fraction or 0}")
