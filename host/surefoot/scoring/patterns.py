"""The one detector of names that a machine made, and that its next build or render may change."""

import re
from functools import lru_cache

from msgspec import Struct

from surefoot.model.settings import Settings
from surefoot.scoring.classes import is_utility_class
from surefoot.scoring.randomness import looks_random
from surefoot.scoring.text import NUMBERED_LABELS

EMPTY_ADDRESS = re.compile(r"#?!?|javascript:.*", re.DOTALL)
"""An address that leads nowhere."""


class NamePattern(Struct, frozen=True):
    name: str
    """A plain label, such as "React id"."""
    penalty: float
    """How sure the name is to change, from 0.15 (an index) to 0.35 (a UUID)."""


UUID = NamePattern("UUID", 0.35)
TIMESTAMP = NamePattern("timestamp", 0.35)
PROJECT = NamePattern("project pattern", 0.3)
HASH = NamePattern("hash", 0.25)
CSS_MODULE = NamePattern("CSS module class", 0.25)
RANDOM = NamePattern("random string", 0.2)
COUNTER = NamePattern("serial number", 0.2)
INDEX = NamePattern("index", 0.15)
_FRAMEWORK_PENALTY = 0.3
# Pages keep whole documents in attributes, and some rules slow down with the square of the length.
_JUDGED_LENGTH = 300

_UUID = re.compile(r"[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}", re.IGNORECASE)
_TIMESTAMP = re.compile(r"(?<![0-9a-f])\d{10,}(?![0-9a-f])|(?<!\d)1\d{9}(?:\d{3})?$")
# Five or more characters that hold a digit or an inner capital: more than a word.
_MIXED = r"(?=[A-Za-z]*\d|[A-Za-z]+[A-Z])[A-Za-z0-9]{5,}"
_FRAMEWORK_RULES = {
    "React id": r"(?<![A-Za-z0-9]):[\w-]*?[rRS][0-9a-vH]+:|:[rR]\d[0-9a-v]*:|«[\w-]*[rRS][0-9a-vH]+»"
    r"|(?<![A-Za-z0-9])_[rRS]_[0-9a-vH]*_|^react-(?:aria|select-|tabs-|autowhatever-|tooltip-)\d",
    "component library id": r"^(?:radix|headlessui|reka|base-ui|downshift|floating-ui|bits|mui|chakra|el-id"
    r"|rc[-_][a-z]+|pn_id|pr_id|pv_id|ui-id|uid|tippy|rfd|rbd)[-_](?:.*[-_])?[a-z]?\d+(?:$|[-_])"
    r"|^mantine-(?=[a-z]*\d)[a-z0-9]{5,}|^m_[0-9a-f]{7,8}$|^__BVID__|^select2-.*-result-|^select2-data-"
    r"|^select2-(?=[a-z]*\d)[a-z0-9]{4}-|^(?:id__|(?:TextField|Dropdown|Pivot|Toggle))\d{2,}|^ms-.*-\d+$",
    "Angular name": r"_ng(?:content|host)-|^ng-tns-|^(?:mat|cdk|ngb|ng)-[a-z-]+-(?:[a-z]\d*-?)?\d+(?:$|-)",
    "Vue name": r"^(?:data-)?v-[0-9a-f]{8}$|(?:^|-)v-\d+(?:$|-)",
    "Svelte or Astro class": rf"^(?:svelte|astro|s)-{_MIXED}$|^svelte-[a-z]{{6}}$|astro-cid-",
    "Ember id": r"(?<![A-Za-z])ember\d+",
    "Ext JS id": r"^ext-(?:gen|comp-|element-)\d",
    "GWT id": r"^gwt-uid-\d|^x-auto-\d",
    "JSF id": r"j_idt?_?\d|j_id_[0-9a-z]",
    "ASP.NET id": r"(?<![A-Za-z])ctl\d\d|_ctrl\d",
    "YUI id": r"^yui(?:_\d|-gen\d)",
    "widget id": r"^(?:dijit|dojox?)_\w+_\d|^__[a-z]+\d+(?:$|-)|^ͼ",
    "CSS-in-JS class": r"^css-(?:(?=[a-z]*\d)[a-z0-9]{5,8}|dev-only-.*)(?:$|-)|^(?:jss|jsx-|emotion-)\d"
    r"|^makeStyles-|^(?:Mui|Private|WithStyles)[\w()-]+-\d{3,}$|(?:^|[-_])sc-(?:" + _MIXED + r")(?:-\d+)?$"
    r"|^sc-[a-z]{6}$(?<![aeiou][a-z]{2})(?<![aeiou][a-z])|^tss-[a-z0-9]{5,8}-"
    r"|^(?:[efx]|r-)\d(?=\d*[a-z])[a-z0-9]{5,8}$",
}
_FRAMEWORKS = tuple(
    (NamePattern(name, _FRAMEWORK_PENALTY), re.compile(rule)) for name, rule in _FRAMEWORK_RULES.items()
)
# Emotion's hash can be all letters, and then only an English ending tells "css-editor" from it.
_LETTER_HASH = re.compile(
    r"css-[a-z]{5,6}(?<![eo]r|e[dst]|[lpstud]e|[kmlnrt]s|[nrsu]t|on|ss|id|al|ow|el)(?:$|-)"
)
# File_local__hash, name___hash and _local_hash_line.
_MODULE = re.compile(
    r"[^\W_]___[\w-]{4,}$|^_[A-Za-z][\w-]*_[a-z0-9]{5}_\d+$|[-_]module(?:-scss-module)?(?:__|--)"
    r"|^[A-Za-z][A-Za-z0-9-]*_[A-Za-z][A-Za-z0-9-]*__(?![A-Z]?[a-z]{4,5}\d?$)[\w-]{5}$"
    r"|^[a-z][A-Za-z]+_(?=\w{4}$)(?:\w*[a-z][A-Z]|[A-Z]{2,}[a-z]|\w*[A-Za-z]\d+[A-Za-z])\w*$"
)
_TOKEN = re.compile(r"[A-Za-z0-9]+")
_HEX = re.compile(
    r"(?=.*\d)(?=.*[a-f])(?![a-f]+\d{1,4}$|\d[a-f]+$|[bce]2[bce]|[a-f]{4,}2[a-f]{4,}$)[0-9a-f]{6,}",
    re.IGNORECASE,
)
_YEAR = r"(?:19|20)\d\d"
_WRITTEN_NUMBER = re.compile(
    rf"(?<![a-z])(?:{NUMBERED_LABELS}|addr|tel|h|v|size|display|depth|indent|layout|grid|span|cols?|columns"
    r"|rows|sm|md|lg|xs|xl|oauth|utf|ipv|html|css|web|last|past|over|under|covid|(?:dark|light|accent)(?:en)?)"
    r"[-_]?(?:[1-9]\d?)(?!\d)"
    r"|(?:sha|aes|rsa|base|iso|rfc|utf|x|h|win|int|float|office|ms)[-_]?"
    r"(?:32|64|128|256|264|365|384|509|512|2048|4096|8601|9001|27001)(?!\d)"
    r"|(?:error|page|status|http|not[-_]?found)[-_]?(?:30[12]|4[012]\d|50[0-4])(?!\d)|^(?:40[134]|500)(?=[-_]?[a-z])"
    rf"|(?<!\d)(?:\d+x\d+|\d+(?:px|dp|em|rem|fa)|(?:480|720|1080)p|360|24[-_]7)(?![a-z\d])|(?<!\d){_YEAR}(?!\d)"
    r"|(?<!\d)\d+[-_](?:col(?:umn)?s?|days?|hours?|months?|years?|factor|step|up)(?![a-z])"
)
# Before a number these name a record, whatever the number looks like.
_RECORD = re.compile(r"(?<![a-z])(?:row|order|item|id|post|user|product|invoice|inv|comment|node)[-_]\d+$")
_COUNTER = re.compile(r"\d{3}")
_INDEX = re.compile(r"(?:^|[-_:./\[$])\d+(?:$|[-_:./\]$])|^(?:id|uid|gen|auto|el|i|c|_)\d+$")


@lru_cache(maxsize=8192)
def generated_pattern(value: str, settings: Settings) -> NamePattern | None:
    """What gives an id, class or attribute value away as generated; None if it seems written."""
    if any(re.search(rule, value) for rule in settings.patterns.stable):
        return None
    if any(re.search(rule, value) for rule in settings.patterns.generated):
        return PROJECT
    value = value[:_JUDGED_LENGTH]
    if _UUID.search(value):
        return UUID
    if is_utility_class(value) and not _RECORD.match(value):
        return None
    return _framework_pattern(value) or _opaque_pattern(value) or _number_pattern(value)


def generated_address_pattern(address: str, settings: Settings) -> NamePattern | None:
    """In a link only a hash, UUID or timestamp counts: /products/42 is the same page tomorrow."""
    for segment in re.split(r"[/?&=#]", address):
        pattern = generated_pattern(segment, settings)
        if pattern in (UUID, TIMESTAMP, HASH, PROJECT):
            return pattern
    return None


def _framework_pattern(value: str) -> NamePattern | None:
    for pattern, rule in _FRAMEWORKS:
        if rule.search(value):
            return pattern
    return None


def _opaque_pattern(value: str) -> NamePattern | None:
    tokens = _TOKEN.findall(value)
    if any(map(_HEX.fullmatch, tokens)) or _LETTER_HASH.match(value):
        return HASH
    if _TIMESTAMP.search(value):
        return TIMESTAMP
    if _MODULE.search(value):
        return CSS_MODULE
    return RANDOM if any(map(looks_random, tokens)) else None


def _number_pattern(value: str) -> NamePattern | None:
    rest = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", value).lower()
    if not _RECORD.search(rest):
        rest = _WRITTEN_NUMBER.sub("n", rest)
    if _COUNTER.search(rest):
        return COUNTER
    return INDEX if _INDEX.search(rest) else None
