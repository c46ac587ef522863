"""Reads the selectors that a script gives to SeleniumBase's methods, for scoring."""

import re

from msgspec.structs import replace

from surefoot.dialects.conversion import selenium_lookup, strategy_named
from surefoot.model.lookup import Call
from surefoot.source.scripts.calls import Reader
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.frameworks import walk
from surefoot.source.scripts.jquery import as_css
from surefoot.source.scripts.links import extended
from surefoot.source.scripts.values import OBJECT, Constant, Items, Link, Scope, SpelledLocator, Value
from surefoot.source.scripts.vocabulary import WHOLE_PAGE

_Argument = tuple[Value, Expr]

# Each method's parameters, as far as the last that says what to find.
_SIGNATURES = {
    "selector by": """
        click slow_click double_click context_click right_click submit clear focus hover hover_element
        hover_on_element hover_over_element highlight highlight_click highlight_if_visible highlight_elements
        click_if_visible click_visible_elements js_click js_click_if_present js_click_if_visible js_click_all
        jquery_click jquery_click_all uc_click check_if_unchecked select_if_unselected uncheck_if_checked
        unselect_if_selected is_checked is_selected is_element_present is_element_visible is_element_clickable
        is_element_enabled is_element_in_an_iframe is_non_empty_text_visible get_text get_text_content
        get_value get_image_url get_element get_parent get_gui_element_rect get_gui_element_center locator
        select select_all find_element find_elements find_visible_elements find_non_empty_text scroll_to
        scroll_to_element slow_scroll_to slow_scroll_to_element scroll_into_view bring_to_front hide_element
        hide_elements show_element show_elements remove_element remove_elements switch_to_frame_of_element
        wait_for_element wait_for_element_visible wait_for_element_present wait_for_element_clickable
        wait_for_element_absent wait_for_element_not_present wait_for_element_not_visible wait_for_selector
        wait_for_query_selector wait_for_non_empty_text wait_for_non_empty_text_visible assert_element
        assert_element_visible assert_element_present assert_element_absent assert_element_not_present
        assert_element_not_visible assert_non_empty_text""",
    "selector _ by": """
        type update_text add_text send_keys press_keys fast_type input fill write set_value set_text
        set_text_content js_type js_update_text jquery_type jquery_update_text highlight_type
        highlight_update_text choose_file enter_mfa_code enter_totp_code get_attribute remove_attribute
        remove_attributes get_property get_property_value click_nth_visible_element press_up_arrow
        press_down_arrow press_left_arrow press_right_arrow""",
    "selector _ _ by": """
        is_attribute_present set_attribute set_attributes set_attribute_all wait_for_attribute
        wait_for_attribute_not_present assert_attribute assert_attribute_not_present click_with_offset
        double_click_with_offset drag_and_drop_with_offset""",
    "selector": """
        flash find_all mouse_click click_nth_element click_and_hold clear_input gui_click_element
        gui_click_and_hold gui_hover_element get_element_attribute get_element_attributes get_element_html
        assert_element_attribute save_element_as_image_file""",
    "_ selector by": """
        assert_text assert_text_visible assert_text_not_visible assert_exact_text
        assert_exact_text_not_visible is_text_visible is_exact_text_visible find_text find_exact_text
        wait_for_text wait_for_text_visible wait_for_text_not_visible wait_for_exact_text
        wait_for_exact_text_visible wait_for_exact_text_not_visible""",
    "link_text": """
        click_link click_link_text assert_link assert_link_text find_link_text is_link_text_visible
        is_link_text_present wait_for_link_text wait_for_link_text_present wait_for_link_text_visible
        get_link_attribute get_link_text_attribute""",
    "partial_link_text": """
        click_partial_link click_partial_link_text assert_partial_link_text find_partial_link_text
        is_partial_link_text_visible is_partial_link_text_present wait_for_partial_link_text
        wait_for_partial_link_text_present get_partial_link_text_attribute""",
    "xpath": "click_xpath",
    "frame": "switch_to_frame frame_switch set_content_to_frame",
    "selectors_list by": "click_chain",
    "dropdown_selector _ dropdown_by": "select_option_by_text select_option_by_index select_option_by_value",
    "dropdown_selector _ by": "get_select_options",
    "hover_selector click_selector hover_by click_by": """
        hover_and_click hover_and_js_click hover_and_double_click gui_hover_and_click""",
    "drag_selector drop_selector drag_by drop_by": "drag_and_drop gui_drag_and_drop",
}
_PARAMETERS = {name: each.split() for each, names in _SIGNATURES.items() for name in names.split()}
_ALL_SELECTORS = ("assert_elements", "assert_elements_present", "assert_elements_visible")
_LISTS = re.compile(r"(?!assert_)\w+_(?:elements|all|attributes)")
_GIVES_ELEMENT = re.compile(r"find_element|get_element|select|locator|wait_for_element\w*")
_PREFIXES = (
    (re.compile(r"(?:link|link_text|text)="), "link text"),
    (re.compile(r"(?:partial|p)_(?:link|link_text|text)="), "partial link text"),
    (re.compile(r"name=|&"), "name"),
    (re.compile(r"(?=/|\./|\()"), "xpath"),
)
_MAKERS = ("SB", "Driver", "DriverContext", "BaseCase")


class SeleniumBaseReader(Reader):
    def read_all(self, tree: Expr) -> None:
        self._receivers = {"self", "sb", "cdp", "driver", *_names_given_a_browser(tree)}
        super().read_all(tree)

    def _start(
        self, owner: Value, source: Expr, name: str, values: list[Value], expr: Expr, mark: int, dot: int
    ) -> Value:
        method = name.removeprefix("deferred_").removeprefix("delayed_")
        is_own = isinstance(owner, Scope) and owner.kind == "class" and source.name != "self"
        links = self._links(method, values, expr) if source.name in self._receivers and not is_own else []
        if not links:
            return super()._start(owner, source, name, values, expr, mark, dot)
        for link in links:
            found = replace(extended(None, link, "selenium"), is_list=bool(_LISTS.fullmatch(method)))
            self.use(found, expr, name)
        self.effects.append("action")
        return found if _GIVES_ELEMENT.fullmatch(method) else OBJECT

    def _links(self, method: str, values: list[Value], expr: Expr) -> list[Link]:
        plain, named = _arguments(values, expr)
        if method in _ALL_SELECTORS:
            pairs = [(each, named.get("by"), "") for argument in plain for each in _items(argument)]
        else:
            parameters = _PARAMETERS.get(method, [])
            given = dict(zip(parameters, plain, strict=False)) | named
            pairs = [
                (each, given.get(re.sub(r"selector\w*", "by", key)) or given.get("by"), key)
                for key in parameters
                if key in given and key != "_" and not key.endswith("by")
                for each in _items(given[key])
            ]
        return [link for each in pairs if (link := self._link(*each, expr))]

    def _link(self, selector: _Argument, by: _Argument | None, parameter: str, expr: Expr) -> Link | None:
        if by and _strategy(selector[0]) and not _strategy(by[0]):
            selector, by = by, selector  # Selenium's order works too.
        value, at = selector
        link = Link((), "shorthand", expr, self.function, None, at, None, by and by[1], None, "seleniumbase")
        if isinstance(value, SpelledLocator):
            return None
        if not isinstance(value, Constant):
            return link
        if not isinstance(text := value.value, str) or (parameter == "selector" and text in WHOLE_PAGE):
            return None  # A frame's number, or the whole page.
        if by and not isinstance(by[0], Constant):
            return link
        strategy = strategy_named(parameter) or (by and _strategy(by[0]))
        if parameter == "frame" and re.fullmatch(r"[\w-]+", text) and text not in ("iframe", "frame"):
            strategy = "name"
        return replace(link, calls=_calls(text, strategy or "css selector"), selector=value)


def _calls(selector: str, strategy: str) -> tuple[Call, ...]:
    for prefix, named in _PREFIXES if "link" not in strategy else ():
        if found := prefix.match(selector):
            return selenium_lookup(named, selector[found.end() :]).calls
    is_extended = strategy == "css selector" and ":contains(" in selector
    return selenium_lookup(strategy, as_css(selector) if is_extended else selector).calls


def _strategy(value: Value) -> str | None:
    return strategy_named(str(value.value)) if isinstance(value, Constant) else None


def _arguments(values: list[Value], call: Expr) -> tuple[list[_Argument], dict[str, _Argument]]:
    plain = [(value, at) for value, at in zip(values, call.parts[1:], strict=True) if isinstance(at, Expr)]
    match plain:
        case [*rest, (Scope(names=names), Expr(form="record", name="named", parts=entries))]:
            places = {each.name: each.parts[0] for each in entries if isinstance(each, Expr)}
            return rest, {key: (names[key], at) for key, at in places.items() if isinstance(at, Expr)}
    return plain, {}


def _items(argument: _Argument) -> list[_Argument]:
    value, at = argument
    if not isinstance(value, Items):
        return [argument]
    return [(each, each.spelled if isinstance(each, Constant) else at) for each in value.values]


def _names_given_a_browser(tree: Expr) -> set[str]:
    """By `x = Driver()`, `with SB() as x` or a parameter `x: BaseCase`."""
    names = set()
    for expr in walk(tree):
        match expr.form, expr.parts:
            case ("assign", [Expr() as target, Expr(form="call", parts=[Expr() as maker, *_])]) | (
                "other",
                [Expr(form="call", parts=[Expr() as maker, *_]), "as", Expr() as target],
            ) if maker.name in _MAKERS:
                names.add(target.name)
            case "unknown", _ if any(each.name == "BaseCase" for each in walk(expr)):
                names.add(expr.name)
    return names
