"""Kinds of written names: state, utility, BEM and semantic."""

import re
from functools import lru_cache

_STATES = (
    "active|inactive|activated|selected|unselected|checked|unchecked|indeterminate|disabled|enabled|readonly"
    "|focus|focused|focusvisible|focus-visible|focus-within|hover|hovered|hovering|pressed|highlighted|current"
    "|open|opened|closed|expanded|collapsed|collapsing|shown|showing|hidden|visible|invisible|toggled"
    "|loading|loaded|busy|pending|dirty|pristine|touched|untouched|valid|invalid|dragging|dragover|animating"
    "|entering|entered|leaving|exiting|exited|scrolled|stuck"
)
_STATE_CLASS = re.compile(
    rf"(?:^|[-_])(?:{_STATES})$"
    r"|(?:^|[-_])(?:is|has)-|^was-|(?:^|-)state-"
    r"|^(?:show|hide|in|on|off|odd|even|error|ng-(?:star-inserted|submitted|empty|not-empty|valid-.+|invalid-.+))$"
    r"|^mui-(?:error|completed)$|-(?:enter|leave|exit|appear)(?:-(?:from|to|done))?$"
    r"|^cdk-.*focused$"
)
# These say what an icon shows or how a table is styled: fa-folder-open is no state.
_STYLE_CLASS = re.compile(r"(?:fa|bi|mdi|glyphicon|icon|ion|ti|ri|pi)-|table-hover$")

_SCREEN = r"(?:(?:xs|sm|md|lg|xl|xxl)-)?"
_AMOUNT = (
    r"(?:n?\d{1,2}(?:\.5)?|100|\d{1,2}/\d{1,2}|px|auto|full|screen|min|max|fit|none|\d?x[sl]|sm|md|lg|\[.+\])"
)
_HUES = (
    "slate|gray|grey|zinc|neutral|stone|red|orange|amber|yellow|lime|green|emerald|teal|cyan|sky|blue|indigo"
    "|violet|purple|fuchsia|pink|rose|white|black|transparent|primary|secondary|success|danger|warning|info"
    "|light|dark|muted|body|foreground|background|accent"
)
_SIDES = "left|right|start|end|top|bottom|center|middle|baseline|between|around|evenly|stretch|justify|none"
_UTILITIES = (
    rf"(?:[mp][trblxysea]?|g[xy]?|gap(?:-[xy])?|space-[xy]|(?:m(?:in|ax)-|[mv])?[wh]|size|inset(?:-[xy])?|top"
    rf"|right|bottom|left|start|end|basis|order|offset|cols?|row-cols|grid-(?:cols|rows)|(?:col|row)-(?:span"
    rf"|start|end)|translate-[xy]|f[sw]|lh|display|elevation|line-clamp|columns|grow|shrink)-{_SCREEN}{_AMOUNT}",
    r"(?:z|opacity|(?:bg|text|border)-opacity|duration|delay|scale(?:-[xy])?|rotate)-(?:\d{1,4}|auto)",
    rf"(?:text|bg|border(?:-[trblxy])?|ring|fill|stroke|from|via|to|divide|outline|placeholder|shadow)"
    rf"-(?:(?:{_HUES})(?:-(?:\d{{2,3}}|subtle|emphasis|foreground))?(?:/\d+)?|\[.+\])",
    rf"(?:text|float|pull|align(?:-items|-self|-content)?|justify(?:-content|-items|-self)?|items|self"
    rf"|place-items)-{_SCREEN}(?:{_SIDES})",
    r"text-(?:\d?x[sl]|sm|base|md|lg|nowrap|wrap|truncate|break|bold|uppercase|lowercase|decoration-\w+)",
    r"(?:font|font-weight|fw|fst)-(?:thin|light|normal|medium|semibold|bold|bolder|extrabold|italic|mono|sans)",
    rf"(?:rounded|border|shadow|ring|outline|divide)(?:-(?:[trblxyse]{{1,2}}|{_SIDES}|offset))?"
    rf"(?:-(?:{_AMOUNT}|circle|pill|solid|dashed))?",
    rf"d-(?:print-)?{_SCREEN}(?:none|block|flex|grid|table|inline(?:-\w+)?)",
    rf"flex-{_SCREEN}(?:\d|auto|none|fill|(?:row|col|column|wrap|nowrap)(?:-reverse)?|(?:grow|shrink)(?:-\d)?)",
    r"overflow(?:-[xy])?-(?:auto|hidden|visible|scroll|clip)",
    r"(?:leading|tracking)-(?:\d+|none|tight(?:er)?|snug|normal|relaxed|loose|wider?|widest)",
    r"(?:cursor|whitespace|pointer-events|user-select)-[a-z-]+|object-(?:cover|contain)|select-none",
    r"transition(?:-(?:all|colors|opacity|transform))?|ease-(?:in|out|in-out|linear)",
    r"(?:position-)?(?:static|fixed|absolute|relative|sticky)",
    r"flex|grid|block|inline(?:-(?:block|flex|grid))?|grow|shrink|truncate|underline|italic|uppercase|lowercase",
    r"row|col(?:-(?:xs|sm|md|lg|xl|xxl))?|container(?:-fluid)?|clearfix|sr-only|visually-hidden|antialiased",
    r"col-(?:xs|sm|md|lg)-(?:offset|push|pull)-\d+|span\d{1,2}",
)
_UTILITY_CLASS = re.compile(rf"(?:tw-)?!?-?(?:{'|'.join(_UTILITIES)})!?")
_UTILITY_VARIANT = re.compile(
    r"(?:sm|md|lg|\d?xl|dark|print|hover|focus|active|disabled|first|last|odd|even|before|after|placeholder"
    r"|(?:group|peer|focus|aria|data|motion|max|has)-[^:]+|\[.+\]):[a-z!\[-]"
)
_VARIANT = re.compile(
    rf"\w--\w|\w[-_](?:{_HUES}|{_SIDES}|default|gradient|outlined?|ghost|flat|block|x[sl]|sm|md|lg|small|medium"
    r"|large|first|last|odd|even)$|^bg-"
)
_BEM = re.compile(r"[^\W_](?:__|--)[^\W_]")

# Words that say what a thing is for.
_PURPOSES = re.compile(
    "account|action|add|address|alert|article|avatar|back|banner|basket|breadcrumb|btn|button|cancel|card|cart"
    "|checkbox|checkout|close|comment|confirm|contact|content|create|cta|delete|dialog|download|dropdown|edit"
    "|email|error|feedback|field|filter|footer|form|header|heading|help|home|input|label|link|list|login|logo"
    "|logout|main|menu|message|modal|name|nav|navbar|navigation|next|notification|order|pagination|panel"
    "|password|pay|payment|phone|previous|price|product|profile|register|remove|reset|result|save|search"
    "|select|send|setting|sidebar|sign|signin|signup|submit|summary|tab|table|title|toggle|toolbar|total"
    "|upload|user|username"
)
_WORD_BREAK = re.compile(r"[\W_\d]+|(?<=[a-z])(?=[A-Z])")


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD_BREAK.split(name) if word]


@lru_cache(maxsize=4096)
def is_state_class(name: str) -> bool:
    """Whether the class comes and goes as people use the page."""
    if _STYLE_CLASS.match(name) or (name != "hidden" and is_utility_class(name)):
        return False
    return bool(_STATE_CLASS.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()))


@lru_cache(maxsize=4096)
def is_utility_class(name: str) -> bool:
    """Whether the class sets a look, as Tailwind's and Bootstrap's spacing, grid and colour classes do."""
    return bool(_UTILITY_CLASS.fullmatch(name) or _UTILITY_VARIANT.match(name))


@lru_cache(maxsize=4096)
def is_variant_class(name: str) -> bool:
    """Whether the class picks a colour, size or place for a component, as `btn-primary` and `row--odd` do."""
    return bool(_VARIANT.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()))


def is_bem_name(name: str) -> bool:
    return bool(_BEM.search(name))


def is_semantic_name(name: str) -> bool:
    """Whether a word of the name says what the element is for."""
    return any(
        _PURPOSES.fullmatch(word) or _PURPOSES.fullmatch(word.removesuffix("s")) for word in words_of(name)
    )
