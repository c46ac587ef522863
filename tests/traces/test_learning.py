"""Learning from many traces."""

import shutil

from surefoot.healing.store import files_in


def test_many_traces_are_shared_among_browsers_and_a_damaged_one_costs_no_other(traced):
    traced.script('page.locator("#save").click()')
    _, path = traced.record('<button id="save">Save</button>')
    for number in range(20):
        shutil.copy(path, path.with_stem(f"case{number}"))
    path.write_bytes(path.read_bytes()[:100])
    run = traced.surefoot("learn", "traces")
    assert run.returncode == 2
    assert "Learnt 20 look-ups of 20 passing tests" in run.stdout
    assert f"{path.name} is damaged" in run.stderr
    assert len(files_in(traced.folder / ".surefoot")) == 20
    assert len([*traced.folder.glob(".surefoot/elements/*")]) == 1


def test_a_wait_marks_no_element_and_is_learnt_all_the_same(traced):
    traced.script('page.locator("#done").wait_for()')
    assert traced.learn('<p id="done">Finished</p>').learnt == 1
    assert "Finished" in traced.stored()


def test_the_elements_of_lists_and_absence_checks_are_not_learnt(traced):
    traced.script('expect(page.locator("li")).to_have_count(1)\nexpect(page.locator("p")).to_be_hidden()')
    assert traced.learn("<li>One</li><p hidden>Two</p>").learnt == 0
    assert "One" not in traced.stored()
