"""The names in Playwright's and Selenium's APIs, in snake case.

Name a new locator method here. `links.py` reads its arguments; `conversion.query_of` says what it finds.
"""

import re
from collections.abc import Callable
from functools import lru_cache


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _matcher(pattern: str) -> Callable[[str], bool]:
    return lru_cache(maxsize=1024)(lambda name: bool(re.fullmatch(pattern, name, re.IGNORECASE)))


GETTERS = frozenset(
    f"get_by_{what}" for what in ("role", "text", "label", "placeholder", "alt_text", "title", "test_id")
)
STARTS = GETTERS | {"locator", "frame_locator"}
REFINEMENTS = _set("filter nth first last and or content_frame owner describe")
FINDS = _set("find_element find_elements")
SHADOW_ROOTS = _set("shadow_root get_shadow_root")
# The page's methods that take a selector first, with how many arguments they need.
SHORTHANDS = {
    **dict.fromkeys(
        _set(
            "click dblclick check uncheck hover focus tap text_content inner_text inner_html input_value "
            "is_visible is_hidden is_enabled is_disabled is_checked is_editable wait_for_selector "
            "query_selector query_selector_all $ $$ select_option"
        ),
        1,
    ),
    **dict.fromkeys(
        _set(
            "fill type press set_checked set_input_files get_attribute dispatch_event drag_and_drop "
            "eval_on_selector eval_on_selector_all $eval $$eval"
        ),
        2,
    ),
}
HANDLES = _set("query_selector $ wait_for_selector")
SHORTHAND_ACTIONS = {
    "wait_for_selector": "wait_for",
    "$": "query_selector",
    "$$": "query_selector_all",
    "$eval": "eval_on_selector",
    "$$eval": "eval_on_selector_all",
}
ACTIONS = {
    **dict.fromkeys(["send_keys", "type", "press_sequentially"], "fill"),
    **dict.fromkeys(["select_by_visible_text", "select_by_value", "select_by_index"], "select_option"),
}
# What a user does to a control. Everything else reads the element or waits for it.
USER_ACTIONS = _set(
    "click dblclick double_click context_click tap hover move_to_element focus blur fill type clear submit "
    "press press_sequentially check uncheck set_checked select_option select_text set_input_files drag_to "
    "drop dispatch_event"
)
LIST_ACTIONS = _set(
    "all count all_inner_texts all_text_contents element_handles evaluate_all to_have_count has_count "
    "query_selector_all eval_on_selector_all not_to_have_count"
)
# Selenium's expected conditions that give back what they waited for.
PRESENCE = _set(
    "presence_of_element_located visibility_of_element_located element_to_be_clickable visibility_of"
)
PRESENCE_OF_ALL = _set(
    "presence_of_all_elements_located visibility_of_all_elements_located "
    "visibility_of_all_elements_located_by presence_of_all_elements_located_by "
    "visibility_of_any_elements_located"
)
EXPECTATIONS = _set("expect assert_that soft")
PAGE_MAKERS = _set("new_page wait_for_popup run_and_wait_for_popup frame main_frame")
OTHER_LIBRARIES = _set("screen cy within canvas")
WHOLE_PAGE = _set("html body")
SELVES = _set("self this cls")
PAGE_TYPES = _set("Page IPage Frame IFrame")
is_page_name = _matcher(r"_*(?:page|frame|popup|new_?page)_?\d*")
is_usual_root = _matcher(r"_*(?:page|(?:web_?)?driver|browser)")
is_set_up = _matcher(r"__init__|__post_init__|constructor|set_?up.*|before.*|init.*")
is_assertion = _matcher(r"assert.*|expect|verify.*|should.*|fail")
is_wait = _matcher(r"wait|wait_for.*|until|until_not|sleep|delay|implicitly_wait")


@lru_cache(maxsize=4096)
def snake(name: str) -> str:
    """`GetByRole`, `getByRole` and `get_by_role` are one name, and so are `ClickAsync` and `click`."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name.partition("<")[0]).lower()
    return words.removesuffix("_async").rstrip("_")
