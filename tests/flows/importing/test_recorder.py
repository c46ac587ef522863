import pytest

from surefoot.flows import steps as s
from surefoot.flows.file import flow_text
from surefoot.model.locator import Css, Locator, Role, Text, XPath
from tests.flows.importing.recordings import keys, on, recorder


def test_selectors_of_every_kind_become_locators_best_first(read):
    click = on(
        "click",
        "text/Pay",
        "xpath//html/body/div[2]/button",
        "pierce/#pay",
        "#pay",
        'aria/Pay[role="button"]',
    )
    assert [each.target for each in read(recorder(click)).flow.steps[0].target.locators] == [
        Role("button", "Pay"),
        Css("#pay"),
        XPath("/html/body/div[2]/button"),
        Text("Pay", exact=False),
    ]


def test_a_name_with_no_role_comes_first_only_if_a_selector_shows_the_tag(read):
    recording = recorder(on("click", "aria/Help", "nav > a"), on("click", "aria/Help", "#help"))
    firsts = [step.target.locators[0].target for step in read(recording).flow.steps]
    assert firsts == [Role("link", "Help"), Css("#help")]


def test_chains_enter_hosts_and_frames(read):
    [locator] = read(recorder(on("click", ["my-cart", "#pay"], frame=[1, 0]))).flow.steps[0].target.locators
    assert (locator.hosts, locator.target) == ((Css("my-cart"),), Css("#pay"))
    assert [frame.target.nth for frame in locator.frames] == [1, 0]


def test_the_first_site_becomes_the_base(read):
    urls = ["https://shop.test/a?b", "https://shop.test.example/", "https://shop.test"]
    flow = read(recorder(*({"type": "navigate", "url": url} for url in urls))).flow
    assert (flow.base_url, [step.url for step in flow.steps]) == ("https://shop.test", ["/a?b", urls[1], "/"])


def test_key_events_fold_into_presses_and_modifiers(read):
    steps = read(
        recorder(*keys("+Control", "+a", "-a"), on("click", "a"), *keys("-Control", "-x", "+Enter", "-Enter"))
    ).flow.steps
    assert [(step.kind, step.modifiers) for step in steps] == [
        ("press", ("Control",)),
        ("click", ("Control",)),
        ("press", ()),
    ]


def test_a_password_typed_in_pieces_is_one_secret_fill(read):
    field = ["aria/Password", "#f2"]
    imported = read(
        recorder(
            on("change", *field, value="hun"),
            *keys("+Shift", "+T", "-Shift"),
            on("change", *field, value="hunTer2"),
        )
    )
    assert [step.value for step in imported.flow.steps] == [s.Variable(variable="PASSWORD", secret=True)]
    assert sum("Set PASSWORD" in each for each in imported.warnings) == 1


def test_a_key_pressed_after_tabbing_into_a_password_field_is_not_copied(read):
    typing = keys("+Tab", "+Shift", "+H", "-Shift")
    steps = read(recorder(*typing, on("change", "#password", value="Hunter2"), *keys("+!"))).flow.steps
    assert [getattr(step, "key", step.kind) for step in steps] == ["Tab", "fill", "unsupported"]


@pytest.mark.parametrize(
    ("selector", "value", "variable"),
    [
        ("#user_pass", "hunter2", "PASSWORD"),
        ("#cardNumber", "1234", "CARD_NUMBER"),
        ("#f1", "4242 4242 4242 4242", "CARD_NUMBER"),
        ("[name=cvv2]", "737", "CARD_CODE"),
    ],
)
def test_secrets_are_not_copied(read, selector, value, variable):
    imported = read(recorder(on("change", selector, value=value)))
    assert imported.flow.steps[0].value == s.Variable(variable=variable, secret=True)
    assert value not in flow_text(imported.flow) + str(imported.warnings)


@pytest.mark.parametrize("selector", ["#passenger", "#shipping", ".card > input", "#footprint"])
def test_other_fields_keep_their_values(read, selector):
    assert read(recorder(on("change", selector, value="Ada"))).flow.steps[0].value == "Ada"


def test_a_change_follows_the_kind_of_its_control(read):
    size, gift = ["#size", 'xpath///*[@id="order"]/select'], 'aria/Gift[role="checkbox"]'
    recording = recorder(
        on("click", *size),
        on("change", *size, value="m"),
        on("change", gift, value="on"),
        on("click", "#b"),
        on("change", "#b", value="on"),
    )
    assert [step.kind for step in read(recording).flow.steps] == ["select", "check", "click"]


def test_an_arrow_that_sets_a_value_is_not_pressed_as_well(read):
    changes = on("change", "#size", value="m"), *keys("+ArrowDown"), on("change", "#size", value="l")
    steps = read(recorder(*changes, *keys("-ArrowDown", "+ArrowDown", "-ArrowDown"))).flow.steps
    assert (steps[0].value, steps[1:]) == ("l", (s.Press(key="ArrowDown"),))


HOME = {"type": "navigate", "url": "https://a.test/"}


def leading_to(url, **more):
    return on("click", "#go", assertedEvents=[{"type": "navigation", "url": url}], **more)


@pytest.mark.parametrize("rest", [[], [HOME], [{"type": "close"}]])
def test_a_page_that_no_step_uses_must_still_arrive(read, rest):
    steps = read(recorder(HOME, leading_to("https://a.test/v2/done?order=7"), *rest)).flow.steps
    assert steps[2] == s.ExpectUrl(url="/v2/done", ignore_query=True)


@pytest.mark.parametrize(
    ("entries", "warnings"),
    [
        ([leading_to("https://a.test/done"), on("click", "#next")], 0),
        ([leading_to("https://a.test/done", frame=[0])], 0),
        ([leading_to("https://a.test/orders/1001")], 1),
        ([leading_to("https://a.test.example/done")], 1),
    ],
    ids=["a step uses it", "in a frame", "an id", "another site"],
)
def test_other_arrivals_are_not_checked(read, entries, warnings):
    imported = read(recorder(HOME, *entries))
    assert not any(isinstance(each, s.ExpectUrl) for each in imported.flow.steps)
    assert len(imported.warnings) == warnings


def test_a_tab_keeps_its_number_when_it_navigates(read):
    leaves = on(
        "click",
        "a",
        target="https://a.test/",
        assertedEvents=[{"type": "navigation", "url": "https://a.test/2"}],
    )
    steps = read(
        recorder(leaves, {"type": "close", "target": "https://a.test/2"}, on("click", "b", target="main"))
    ).flow.steps
    assert [step.tab for step in steps] == [1, 1, 0]


@pytest.mark.parametrize(
    ("more", "kind"),
    [
        ({}, "expect_visible"),
        ({"visible": False}, "expect_absent"),
        ({"operator": "==", "count": 0}, "expect_absent"),
        ({"properties": {"innerText": "Done"}}, "expect_text"),
        ({"properties": {"value": "1"}}, "expect_value"),
        ({"count": 3}, "unsupported"),
        ({"attributes": {"class": "on"}}, "unsupported"),
    ],
)
def test_waiting_for_an_element_is_a_check(read, more, kind):
    [step] = read(recorder(on("waitForElement", "#a", **more))).flow.steps
    assert step.kind == kind
    assert kind == "unsupported" or step.target.locators == (Locator(Css("#a")),)


def test_only_steps_that_the_flow_needs_stay_as_unsupported(read):
    imported = read(
        recorder(
            {"type": "setViewport"},
            {"type": "emulateNetworkConditions"},
            {"type": "waitForExpression", "expression": "ready"},
            {"type": "novel"},
            on("click"),
        )
    )
    assert [step.original for step in imported.flow.steps] == ["waitForExpression ready", "novel", "click"]
    assert len(imported.warnings) == 5
