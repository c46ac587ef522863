"""Finds the counts, times and amounts in a text. They differ from run to run, and name nothing."""

import re

from surefoot.matching.words import VOCABULARY
from surefoot.scoring.text import CURRENCY, MONTH, NUMBERED_LABELS

_NUMBER = r"\d+(?:[.,'’ ]\d{3}(?!\d))*(?:[.,]\d+)?"
_ALONE = r"(?<![\w#.,/@-])"
_SIGNED = rf"{_ALONE}[-+−]?{_NUMBER}"
_ENDS = r"(?![\w/@%]|[.,-]\w)"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_SHORT_WEEKDAY = r"\b(?:mon|tues?|wed|thur?s?|fri|sat|sun)\b"
_WEEKDAY = (
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|lunes|martes|miércoles|jueves|viernes|sábado|domingo)\b"
)
_ANY_MONTH = (
    rf"(?:{MONTH}|(?:januar|janvier|enero|februar|février|febrero|märz|mars|marzo|avril|abril|mai|mayo|jui?ni?o?"
    r"|julio?|juillet|août|agosto|septi?embre|okt(?:ober)?|octo?u?bre|novi?embre|dez(?:ember)?|d[éi]ci?embre"
    r"|(?:янв|фев|мар|апр|ма[йя]|ию[нл]|авг|сен|окт|ноя|дек)\w{0,5})\b)"
)
_SPAN = (
    r"(?:ms|s|m|h|d|w|y|mo|(?:sec|second|min|minute|hr|hour|day|wk|week|month|yr|year)s?"
    r"|sek\w*|minut\w+|std|stunden?|tag(?:en?)?|wochen?|heures?|jours?|semaines?|horas?|días?|semanas?"
    r"|сек\w*|мин\w*|час\w*|дн\w+|день)\b"
)
_SOME = r"(?:\d+(?: ?[-–] ?\d+)?|an?|one|a few|few|eine[mr]|une?|una)"
_READING = r"(?:[kmg]b(?:ps|/s)|km/h|mph|kwh?|°[cf]?|[kmb]|x|pts?|px|rps|req/s)"
_SIZE = r"(?:[kmgt]i?b|bytes?|k?g|lbs?|[kcm]m|mi|m?l)"
_OF = r"(?:of|out of|von|sur|de|/)"
_THINGS = (
    r"(?-i:[a-z]\w*[^\Wsui]s)|new|unread|more|left|selected|total|online|open|pending|available|people|in"
)

_MOMENTS = (
    r"\b(?:good (?:morning|afternoon|evening|night)|guten (?:morgen|tag|abend)|bon(?:jour|soir))",
    r"\bbuen[oa]s (?:días|tardes|noches)|おはよう(?:ございます)?|こんにちは|こんばんは",
    r"\d{4}-\d\d-\d\d(?:t\d\d:[\d:.]+z?)?",
    rf"{_ALONE}(?:\d{{4}}[/.]\d\d?[/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d?/\d\d?/\d\d){_ENDS}",
    rf"(?:{_SHORT_WEEKDAY},? )?(?:\b{_DAY}(?: ?[-–] ?{_DAY})? (?:de |of )?{_ANY_MONTH}"
    rf"|\b{MONTH}\.? {_DAY}(?![\d:]))(?:,?(?: de)? \d{{4}})?",
    rf"\b{_ANY_MONTH} \d{{4}}|{_WEEKDAY}|{_SHORT_WEEKDAY}(?= \d\d?:)",
    r"(?:\d+ ?(?:時間|小时|分钟|시간|[年月日時时分秒天년월일시분초]) ?){1,6}前?(?:\(\w\)|[星周]期?\w)?",
    r"\b\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?(?: (?:utc|gmt|[a-z]{1,2}[sd]t|cet|uhr)\b)?",
    r"\b\d\d? ?[ap]m\b",
    rf"\b(?:(?:about|over|almost|less than) )?(?:{_SOME}? ?{_SPAN} ?){{1,3}}(?:ago|left|remaining|назад)\b",
    rf"\b(?:in|vor|hace|il y a|há) (?:{_SOME} ?{_SPAN} ?){{1,3}}",
    r"\b(?:just now|moments ago|last (?:week|month|year)|today|yesterday|tomorrow)\b",
    r"\b(?:gerade eben|heute|gestern|aujourd.hui|hier|hoy|ayer)\b",
)
_QUANTITIES = (
    rf"[-+−]?(?:\b[a-z]{{1,2}}(?=\$))?{CURRENCY} ?[-−]?{_NUMBER}[kmb]?\b|{_SIGNED} ?(?:{CURRENCY}|%(?!\w))",
    r"(?<=©) ?\d{4}(?: ?[-–] ?\d{4})?",
    rf"[(\[] ?(?!(?:19|20)\d\d ?[)\]]){_NUMBER}[k+]?(?: \w+)? ?[)\]]",  # "(3)", but not a year
    rf"{_ALONE}{_NUMBER}(?: ?(?:[-–]|to) ?{_NUMBER})?(?: ?{_SIZE})? ?{_OF} ?{_NUMBER}(?: ?{_SIZE}\b)?",
    rf"{_ALONE}[-+−]?(?:{_NUMBER} ?(?:{_SPAN}|{_READING}{_ENDS}) ?){{1,4}}",
    # Inside a name, as in "Phone 256 GB", a size or a number says which one.
    rf"(?:^|(?<=[:·•|,] )|(?<=^[▲▼↑↓★♥♡👍] )){_SIGNED}\+?(?: ?{_SIZE})?(?=$| [·•|])",
    rf"{_SIGNED} ?{_SIZE}(?= (?:used|free|left))",
    rf"{_ALONE}{_NUMBER}\+?(?= (?:{_THINGS})\b)|{_ALONE}1(?= (?-i:[a-z]))|{_NUMBER} ?[件个個개人원]",
    rf"^{_NUMBER}\+?(?= (?:\w+ )?(?-i:[^\W\dA-Z])| \w+$)",
)
_NAMED = "|".join([NUMBERED_LABELS, *VOCABULARY["numbered"]])
_VALUE = re.compile(
    "|".join(
        (
            rf"(?:\b(?:at|on|in|since) )?(?P<moment>{'|'.join(_MOMENTS)})",
            # In "Step 2 of 5" only the second number is a count.
            rf"(?P<name>\b(?:{_NAMED})\.?:? ?[#(]? ?\d+(?![\d.,:]*\d| ?%))(?P<total> ?{_OF} ?\d+)?",
            rf"(?:\bin )?(?P<quantity>{'|'.join(_QUANTITIES)})",
            rf"\b(?P<counted>{'|'.join(VOCABULARY['counted'])}) (?P<count>\d{{1,3}}\+?)$",
        )
    ),
    re.IGNORECASE,
)


def split_values(text: str) -> tuple[str, tuple[str, ...]]:
    """The text without its values, and those values."""
    values: list[str] = []

    def take(found: re.Match[str]) -> str:
        if value := found["moment"] or found["total"] or found["quantity"] or found["count"]:
            values.append(value.strip().casefold())
        return f"{found['name'] or found['counted'] or ''} "

    return _VALUE.sub(take, text), tuple(values)


def is_date(value: str) -> bool:
    found = _VALUE.fullmatch(value)
    return bool(found and found["moment"]) and ":" not in value and any(map(str.isdigit, value))
