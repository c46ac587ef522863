from surefoot.flows import steps as s
from surefoot.flows.file import flow_text
from surefoot.model.locator import Markup, TagText, XPath
from tests.flows.importing.recordings import command, kinds, side


def test_alternatives_are_ranked_and_stale_ones_are_ignored(read):
    alternatives = [["xpath=//div[2]/a", "xpath:position"], ["id=pay", "id"]]
    recording = side(
        command("click", "xpath=//div[2]/a", targets=alternatives),
        command("click", "linkText=Help", targets=alternatives),
    )
    found = [[each.target for each in step.target.locators] for step in read(recording).flow.steps]
    assert found == [[Markup(id="pay"), XPath("//div[2]/a")], [TagText("a", "Help")]]


def test_addresses_resolve_against_the_project_s(read):
    flow = read(side(("open", "/a"), ("open", "b"), ("open", ""), url="https://shop.test/app/")).flow
    assert (flow.base_url, [step.url for step in flow.steps]) == (
        "https://shop.test",
        ["/a", "/app/b", "/app/"],
    )


def test_stored_text_is_put_in_place_and_other_placeholders_become_variables(read):
    [step] = read(side(("store", "Ada", "first"), ("type", "id=name", "${first} ${last}"))).flow.steps
    assert step.value == ("Ada ", s.Variable(variable="last"))


def test_named_keys_are_presses(read):
    first, second, third = read(side(("sendKeys", "id=q", "tea${KEY_ENTER}${KEY_CTRL}a"))).flow.steps
    assert (first.value, first.append, second.key, third.key, third.modifiers) == (
        "tea",
        True,
        "Enter",
        "a",
        ("Control",),
    )


def test_no_route_carries_a_password_into_the_flow(read):
    imported = read(
        side(
            ("store", "hunter2", "word"),
            ("type", "id=password", "${word}"),
            ("type", "id=again", "hunter2"),
            ("assertValue", "id=password", "hunter2"),
            ("if", "true"),
            ("type", "id=password", "hunter2"),
            ("store", "hunter2", "word"),
            ("end",),
            ("open", "https://ada:hunter2@shop.test/"),
        )
    )
    assert "hunter2" not in flow_text(imported.flow) + str(imported.warnings)
    assert {step.value.variable for step in imported.flow.steps[:3]} == {"PASSWORD"}


def test_control_flow_and_its_body_are_unsupported(read):
    imported = read(
        side(
            ("times", "2"),
            ("do",),
            ("click", "id=a"),
            ("repeatIf", "x"),
            ("click", "id=a"),
            ("end",),
            ("click", "id=b"),
        )
    )
    assert kinds(imported) == ["unsupported"] * 6 + ["click"]


def test_what_does_not_matter_is_only_a_warning(read):
    imported = read(
        side(
            ("//if", "x"),
            ("pause", "5"),
            ("echo", "hi"),
            ("runScript", "window.scrollBy(0,90)"),
            ("click", "id=a"),
        )
    )
    assert (kinds(imported), len(imported.warnings)) == (["click"], 4)


def test_a_test_with_nothing_left_cannot_pass(read):
    assert kinds(read(side(("echo", "hi")))) == ["unsupported"]


def test_frames_and_windows_carry_over_to_later_commands(read):
    recording = side(
        ("storeWindowHandle", "root"),
        ("selectFrame", "index=1"),
        ("selectFrame", "id=inner"),
        ("click", "id=a"),
        ("selectFrame", "relative=parent"),
        command("click", "id=b", opensWindow=True, windowHandleName="win1"),
        ("selectWindow", "handle=${win1}"),
        ("click", "id=c"),
        ("selectWindow", "handle=${root}"),
        ("click", "id=d"),
    )
    assert [(step.tab, len(step.target.locators[0].frames)) for step in read(recording).flow.steps] == [
        (0, 2),
        (0, 1),
        (1, 0),
        (0, 0),
    ]


def test_a_dialog_is_answered_once_right_after_the_step_that_opens_it(read):
    imported = read(
        side(
            ("chooseCancelOnNextConfirmation",),
            ("click", "id=a"),
            ("assertConfirmation", "Sure?"),
            ("webdriverChooseCancelOnVisibleConfirmation",),
        )
    )
    assert kinds(imported) == ["click", "dialog"]
    assert (imported.flow.steps[1].accept, imported.flow.steps[1].message) == (False, "Sure?")
