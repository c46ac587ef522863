"""What a step's selectors tell about its element. An import has no page to look at."""

import re
from collections.abc import Iterable

from surefoot.characters import folded
from surefoot.flows.steps import Spot, Target
from surefoot.model.locator import Css, Label, Locator, Markup, Role, TagText, Text, XPath

TOGGLES = frozenset({"checkbox", "radio", "switch"})
BUTTONS = frozenset({"a", "button", "link", "reset", "submit"})
FIELDS = frozenset({"combobox", "input", "searchbox", "select", "textarea", "textbox"})
_ONE_ACTION = (
    (FIELDS - {"input"})
    | TOGGLES
    | BUTTONS
    | {"email", "label", "menuitem", "option", "password", "search", "summary", "tab", "text"}
)
_BRACKETS = re.compile(r"\[[^][]*\]")
_CSS_TAG = re.compile(r"(?:^|[\s>+~])([a-z][a-z\d-]*)?[^\s>+~]*(?=[\s>+~]|$)")
_TYPE = re.compile(r"""[@[](?:type|role)=["']?(\w+)[^/ >]*(?: and [^/]*)?$""")
_ID = re.compile(r"""#([\w-]+)$|^//[\w*]+\[@id=["']([^"']+)["']\]$""")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_IS_DRAGGED = re.compile(r"\b(canvas|drag|draggable|grip|handle|resizer?|sortable|splitter)\b")
_SLIDER = re.compile(r"\b(knob|range|slider|thumb|track)\b")
_TRACK = re.compile(r"\b(rail|track)\b")
_LARGEST_HANDLE = 50


def words_in(selectors: str) -> str:
    """In lower case, with spaces between them."""
    return re.sub(r"[\W_]+|(?<=[a-z])\d+", " ", _WORD_START.sub(" ", selectors).lower())


def paths_of(locators: Iterable[Locator]) -> list[str]:
    """The selectors that go by markup, as CSS or XPath."""
    paths = []
    for locator in locators:
        match locator.target:
            case Css(selector=path) | XPath(expression=path) if not locator.scope:
                paths.append(path)
            case Markup(id=id_, attributes=attributes):
                paths.append(f"#{id_}" * bool(id_) + "".join(f"[{key}={text}]" for key, text in attributes))
    return paths


def tags_of(locators: Iterable[Locator]) -> set[str]:
    """The tags that the selectors give the element itself."""
    return {_tags_along(path)[-1] for path in paths_of(locators)} - {""}


def control_kinds(locators: Iterable[Locator]) -> set[str]:
    """Its tags, types and roles. A name that is read in several ways tells no role."""
    locators = list(locators)
    roles = {each.target.role for each in locators if isinstance(each.target, Role)}
    if any(isinstance(each.target, Label) for each in locators):
        roles = set()
    tags = {each.target.tag for each in locators if isinstance(each.target, TagText)}
    return (
        roles
        | tags
        | tags_of(locators)
        | {kind for path in paths_of(locators) for kind in _TYPE.findall(path)}
    )


def names_of(target: Target, *, with_texts: bool = True) -> set[str]:
    names = set()
    for locator in target.locators:
        match locator.target:
            case Role(name=str(name)) | Label(name):
                names.add(name)
            case Text(name) | TagText(text=name) if with_texts:
                names.add(name)
    return {folded(each).casefold() for each in names}


def ids_of(target: Target) -> set[str]:
    return {found[1] or found[2] for found in map(_ID.search, paths_of(target.locators)) if found}


def are_same(one: Target, other: Target) -> bool:
    """By the firmest kind of selector that both have. A class such as `focused` moves between elements."""
    if not _share_a_frame(one, other):
        return False
    for marks_of in (ids_of, _places_of, _selectors_of):
        if marks_of(one) and marks_of(other):
            return not marks_of(one).isdisjoint(marks_of(other))
    return one == other


def _places_of(target: Target) -> set[str]:
    return {each for each in paths_of(target.locators) if each.startswith(("/", "(")) and "(.," not in each}


def _selectors_of(target: Target) -> set[Locator]:
    return {each for each in target.locators if not isinstance(each.target, Text)}


def is_whole_page(target: Target) -> bool:
    return not tags_of(target.locators).isdisjoint({"html", "body"})


def is_around(outer: Target, inner: Target) -> bool:
    """Whether a path to the inner element is seen to lead through the outer one."""
    anchored = filter(_is_anchored, paths_of(outer.locators))
    starts = tuple(f"{path}{joint}" for path in anchored for joint in "/ ")
    parts = [form.format(each) for each in ids_of(outer) for form in ("#{} ", "[@id='{}']/", '[@id="{}"]/')]
    leads_through = any(
        path.startswith(starts) or any(each in path for each in parts) for path in paths_of(inner.locators)
    )
    return _share_a_frame(outer, inner) and (is_whole_page(outer) or leads_through)


def is_in_label(target: Target) -> bool:
    return any("label" in _tags_along(path) for path in paths_of(target.locators))


def has_one_action(target: Target) -> bool:
    """Whether it is, or is in, a control that does the same wherever it is clicked."""
    kinds = control_kinds(target.locators)
    around = {tag for path in paths_of(target.locators) for tag in _tags_along(path)}
    return bool((kinds | around) & _ONE_ACTION) and not kinds & {"canvas", "range", "slider"}


def is_handle_sized(spot: Spot | None) -> bool:
    """Whether a slider's handle could hold this point. A track is far longer."""
    return not spot or max(spot.x, spot.y) < _LARGEST_HANDLE


def is_slider(target: Target) -> bool:
    return bool(
        _SLIDER.search(words_in(" ".join([*paths_of(target.locators), *control_kinds(target.locators)])))
    )


def is_made_for_dragging(target: Target, spot: Spot | None) -> bool:
    """A slider's track is not: a click on the point of release does what a drag did."""
    own_parts = (re.split(r"[/ ]", path)[-1] for path in paths_of(target.locators))
    words = words_in(" ".join([*own_parts, *control_kinds(target.locators)]))
    may_be_a_handle = is_slider(target) and not _TRACK.search(words)
    return bool(_IS_DRAGGED.search(words) or (may_be_a_handle and is_handle_sized(spot)))


def _tags_along(path: str) -> list[str]:
    """One for each step of the path, and "" where it names none."""
    bare = _BRACKETS.sub(".", path).strip()
    if bare.startswith(("/", "(")):
        return [re.split(r"[^\w-]", each)[0] for each in bare.split("/")]
    return _CSS_TAG.findall(bare) or [""]


def _is_anchored(path: str) -> bool:
    """`//div/span` is the first such element anywhere, and says nothing of `//div/span/b`."""
    return not path.startswith("//") or "[@" in path


def _share_a_frame(one: Target, other: Target) -> bool:
    return one.locators[0].frames == other.locators[0].frames
