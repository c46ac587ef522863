"""The outcomes and states that classes, ids and test ids name: `alert-success`, `is-open`, `status-paid`."""

import re

from surefoot.matching.words import spelled


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SYNONYMS = {
    **dict.fromkeys(_set("successful successfully succeeded"), "success"),
    **dict.fromkeys(_set("errors err danger fail failed failure invalid"), "error"),
    **dict.fromkeys(_set("warn warnings"), "warning"),
    "canceled": "cancelled",
    "shown": "show",
    "opened": "open",
    "completed": "complete",
}
STATE_ATTRIBUTES = ("data-state", "data-status", "data-type", "data-variant", "data-severity")
TROUBLES = _set("error warning denied rejected declined expired forbidden unauthorized unavailable")
# These state an outcome wherever they stand in a name.
_OUTCOMES = TROUBLES | _set(
    """success valid paid unpaid overdue pending approved cancelled confirmed verified unverified refunded
    shipped delivered saved unsaved sent published locked unlocked online offline loading loaded empty
    active inactive selected unselected checked unchecked disabled enabled expanded collapsed"""
)
# These do so only at its end: `menu-open`, but not `open-menu`.
_STATES = _set(
    """open closed show hidden visible current done complete incomplete on off ok ready busy dirty pristine
    read unread draft required readonly mandatory live stale positive negative good bad sold stock available
    healthy unhealthy correct incorrect wrong ascending descending"""
)
_STATE_PREFIXES = _set("is has was status state theme mode priority severity sort")
_NEGATIONS = _set("not no non without out")
COLOURS = _set("success error warning green red")
_ICONS = _set("icon ico fa bi mdi")
# `status-bar` and `status-text` name the place where a status is shown.
_PARTS = _set(
    """area badge banner bar block box btn button cell chip col column container content display dot dropdown
    el field filter group header icon id indicator info input item label line link list menu message msg name
    note page panel picker pill region row section select selector tab tag text title toggle value view
    wrap wrapper"""
)
_CONTROLS = _set("btn button link tab input field checkbox filter toggle select")
_VERBS = _set(
    "add cancel clear close delete dismiss edit export hide mark open remove retry save send set show view"
)
_NO_PARTICIPLES = _set(
    """advanced bordered centered condensed contained elevated embed featured filled fixed indeed nested
    outlined padded raised related rounded shared speed stacked striped styled tabbed unstyled"""
)
# The suffix that CSS modules add: Tab_active__x1Y2z.
_HASH = re.compile(r"_{2,}(?=[\w-]*\d)[\w-]{5,8}$")


def meanings_of(name: str, *, is_class: bool) -> frozenset[str]:
    """Empty for a mere address."""
    if is_class and ":" in name:  # `disabled:opacity-50` is there in every state.
        return frozenset()
    words = [_SYNONYMS.get(word, word) for word in spelled(_HASH.sub("", name)) if not word.isdigit()]
    if not words or (not is_class and _names_a_control(words)):
        return frozenset()
    meanings = set()
    for place, word in enumerate(words):
        before, is_last = words[:place], place == len(words) - 1
        if word in COLOURS and {"btn", "button"}.intersection(before):
            continue
        if (
            word in _OUTCOMES
            or (is_class and word in COLOURS)
            or (word in ("check", "tick") and _ICONS.intersection(before))
            or (is_last and (is_class or before) and (word in _STATES or _is_participle(word)))
            or (before and before[-1] in _STATE_PREFIXES and word not in _PARTS | _NEGATIONS)
            or (is_last and before and before[-1] in _NEGATIONS and not is_class)
        ):
            meanings.add(f"not {word}" if _NEGATIONS.intersection(before) else word)
    return frozenset(meanings)


def class_meanings(classes: str) -> frozenset[str]:
    return frozenset().union(*(meanings_of(each, is_class=True) for each in classes.split()))


def outcomes_in(text: str) -> frozenset[str]:
    """The words by which a sentence says how something went."""
    words = {_SYNONYMS.get(word, word) for word in spelled(re.sub(r"n['’]t\b", " not", text))}
    return frozenset(words & (_OUTCOMES | {"no", "not", "cannot", "unable", "wrong", "incorrect"}))


def _names_a_control(words: list[str]) -> bool:
    """`#delete-selected` and `#paid-filter` say what a control does. `#save-error` is an outcome."""
    if _CONTROLS.intersection(words):
        return words[-1] in _CONTROLS or words[-1] not in _OUTCOMES
    return words[0] in _VERBS and words[-1] not in TROUBLES | {"success"}


def _is_participle(word: str) -> bool:
    return len(word) > 4 and word.endswith("ed") and word not in _NO_PARTICIPLES
