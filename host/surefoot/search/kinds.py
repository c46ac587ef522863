"""The facts about what sort of element each one is, beside the sort that the request names or implies."""

from surefoot.search.catalogue import Catalogue, called
from surefoot.search.request import Request
from surefoot.search.scores import Scores, Table, highest, lacking, product, scaled

_LONG_NAME = 80

# For each kind that was asked for: the kinds that are it, and those that people also call so.
_KINDS = {
    "button": ("button", "link tab"),
    "link": ("link", "button tab"),
    "field": ("field", "dropdown checkbox slider"),
    "checkbox": ("checkbox", "radio"),
    "toggle": ("checkbox", "button link radio"),
    "radio": ("radio", "checkbox"),
    "dropdown": ("dropdown", "button link field"),
    "tab": ("tab", "button link radio"),
    "slider": ("slider", "field"),
    "heading": ("heading", "text"),
    "image": ("image", "button link field"),
    "icon": ("", "button link tab image checkbox"),
}
_KINDS_BY_ACTION = {
    "click": ("button link tab", "checkbox radio dropdown field image text heading slider"),
    "fill": ("field", "dropdown slider"),
    "check": ("checkbox radio", "button link tab"),
    "select": ("dropdown checkbox radio field slider", "button link tab"),
}


def kind_facts(request: Request, page: Catalogue, pictured: Scores) -> Table:
    """`pictured` is how well each element's icon fits a word of the request."""
    kind, is_wordless = request.kind, page.is_wordless
    is_kind, not_kind = _suiting(page, _KINDS.get(kind))
    suits, unsuited = _suiting(page, _KINDS_BY_ACTION.get(request.action or ""))
    if kind == "icon":
        is_kind = highest(product(page.flags("icon"), [each > 0 for each in pictured]), is_wordless)
    elif kind == "dropdown":
        is_kind = highest(is_kind, page.flags("opens"))
    return {
        "kind": is_kind,
        "other_kind": not_kind,
        "action": suits,
        "other_action": unsuited,
        "pictured": scaled(pictured, kind == "icon"),
        "no_picture": scaled(lacking(highest(page.flags("icon"), is_wordless)), kind == "icon"),
        "opens_a_link": scaled(page.is_worded_link, request.opens),
        "opens_a_field": scaled(page.is_of_kind("field", "checkbox"), request.opens),
        "not_a_control": lacking(highest(page.flags("acts"), is_kind)),
        "long_name": [min(len(called(each)) / _LONG_NAME, 1) for each in page.listed],
        "disabled": page.flags("disabled"),
        "out_of_sight": page.flags("out_of_sight"),
    }


def _suiting(page: Catalogue, kinds: tuple[str, str] | None) -> tuple[Scores, Scores]:
    """Which elements are just that, and which cannot be called so."""
    if kinds is None:
        zeros = [0.0] * len(page.listed)
        return zeros, zeros
    exact, loose = (page.is_of_kind(*each.split()) for each in kinds)
    return exact, lacking(highest(exact, loose))
