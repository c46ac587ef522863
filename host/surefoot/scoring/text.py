"""How far a locator can rely on text that people read."""

import re
import unicodedata
from functools import lru_cache
from math import prod

NO_TEXT = 0.5
_GENERIC_WORDS = frozenset(
    ("submit", "click", "ok", "cancel", "yes", "no", "close", "next", "back", "continue")
)
_SHORT = 3

# After these words a number names a thing and does not count it.
NUMBERED_LABELS = (
    "address|line|street|phone|step|stage|phase|part|level|tier|heading|chapter|lesson|version|top|error"
    "|schritt|etape|étape|paso|adresse|zeile|ligne|linea|línea|шаг"
)
_NUMBERED_THINGS = re.compile(
    rf"\b(?:{NUMBERED_LABELS}|page|section|option|choice|question|item|row|column|tab|slide|figure|table"
    r"|room|floor|order|invoice|product|user|task|ticket|example|link|button|radio|checkbox|no\.?)"
    r" \d+(?![\d,.:/%-])",
    re.IGNORECASE,
)
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
CURRENCY = r"(?:[$€£¥₹₽₩₺₪฿円元]|\b(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|kr|zł|руб)\b)"
_SPAN = r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|year)s?"
_VOLATILE_KINDS = {
    "counter": r"[(\[（] ?\d[\d,.]*[k+]?(?: \w+)? ?[)\]）]|(?:^| )\d{1,3}(?:[,.]\d+)*[k+]?$"
    r"|^\d[\d,.]*[k+]? \w|: ?\d+$|\d ?(?:of|/) ?\d|\d ?[件个個개]"
    r"|\b\d+ (?:new|unread|more|left|items?|results?|messages?|notifications?|comments?|selected)\b",
    "price": rf"{CURRENCY} ?\d|\d ?{CURRENCY}|\d[円元]",
    "percentage": r"\d ?%",
    "date": rf"\b\d{{4}}[-/.]\d\d?[-/.]\d|\b\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{{4}})\b|\b{MONTH}\.? \d"
    rf"|\d(?:st|nd|rd|th|\.)? {MONTH}|\d ?[年月日]",
    "time": r"\b\d\d?:\d\d|\b\d\d? ?[ap]\.?m\b",
    "age": rf"\b(?:\d+ ?[a-z]+|(?:an?|few) {_SPAN}) ago\b|\bin \d+ {_SPAN}\b|\bjust now\b"
    r"|\b(?:vor|hace|il y a|há) \d+ \w|\d \w+ назад|\d ?(?:秒|分|分钟|時間|小时|天)前",
}
_VOLATILE = re.compile("|".join(_VOLATILE_KINDS.values()), re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_volatile_text(text: str) -> bool:
    """Whether the text holds a counter, price, date, time or age, which change while the page does not."""
    return bool(_VOLATILE.search(_NUMBERED_THINGS.sub("name", " ".join(text.split()))))


def is_short(text: str) -> bool:
    """A wide (Chinese, Japanese or Korean) letter counts twice, so that two of them are a word."""
    wide = sum(char.isalpha() and unicodedata.east_asian_width(char) == "W" for char in text[:_SHORT])
    return len(text) + wide < _SHORT


def text_weaknesses(text: str) -> list[tuple[str, float]]:
    """What is weak about the text, each with the share of the score that it leaves."""
    text = unicodedata.normalize("NFC", text.strip())
    if not text:
        return [("There is no text", NO_TEXT)]
    checks = (
        (text.lower() in _GENERIC_WORDS, "The text is a common word", 0.85),
        (text.isdecimal(), "The text is only a number", 0.7),
        (is_short(text), "The text is very short", 0.8),
        (not any(char.isalnum() for char in text), "The text is only symbols", 0.6),
    )
    return [(label, share) for applies, label, share in checks if applies]


def text_reliability(text: str) -> float:
    """From 0 to 1."""
    return prod((share for _, share in text_weaknesses(text)), start=1.0)
