import cProfile
from xml.etree import ElementTree

from surefoot.flows import steps as s
from surefoot.flows.exporting import EXPORTERS, export_flow
from surefoot.flows.file import load_flow, replace_steps
from surefoot.flows.replaying.plan import Options, plans_for
from surefoot.flows.replaying.results import FlowResult, StepResult
from surefoot.flows.reports.as_html import html_report
from surefoot.flows.reports.as_junit import junit_report
from tests.flows.replaying.player import css, write_flow


def test_a_flow_of_1000_steps_replays_to_its_end(player):
    # Mostly the cheapest step there is: the closing of a tab that is closed.
    filler = [s.CloseTab(tab=1)] * 996
    result = player.play("<p>End</p>", s.OpenTab(tab=1), *filler, s.Hover(target=css("p")), s.ExpectUrl(url="/"), timeout=5)  # fmt: skip
    assert (result.status, len(result.steps)) == ("passed", 1000)
    assert ElementTree.fromstring(junit_report([result])).findtext(".//system-out").count(": passed") == 1000


def test_the_work_on_a_flow_grows_with_its_length_and_no_faster(site, tmp_path):
    def calls_for(length):
        pair = s.ExpectUrl(url="/", tab=1), s.Click(target=css("button"), tab=1)
        path = write_flow(tmp_path / "flow.json", site, *pair * (length // 2))
        heals = tuple(StepResult(number, "click", "click", "healed", 0, "Why") for number in range(length))
        results = [FlowResult("flow", "flow.json", "healed", 0, heals)]
        works = {
            "plan": lambda: plans_for([path], Options()),
            "update": lambda: replace_steps(path, dict(enumerate(load_flow(path).steps))),
            "html": lambda: html_report(results),
            "junit": lambda: junit_report(results),
            **{target: lambda target=target: export_flow(load_flow(path), target) for target in EXPORTERS},
        }
        return {name: calls_of(work) for name, work in works.items()}

    short, long = calls_for(250), calls_for(1000)
    assert [name for name in long if long[name] > 4.2 * short[name]] == []


def calls_of(work):
    with cProfile.Profile() as profile:
        work()
    return sum(each.callcount for each in profile.getstats())
