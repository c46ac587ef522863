import unicodedata
from html.parser import HTMLParser
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.flows.replaying.results import FlowResult, LocatorResult, StepResult, TargetResult
from surefoot.flows.reports.as_html import html_report
from surefoot.flows.reports.as_junit import junit_report
from surefoot.model.explanation import Factor

PIECES = ["<script>", "</title>", "</style>", "<!--", "]]>", "&lt;", "&x;", '" onload="', *"\0\x1b\x9b\r\u202e\ud83d\uffff"]  # fmt: skip
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=4).map(
    lambda parts: f"a{''.join(parts)}"
)


def results_saying(text):
    locators, evidence = (LocatorResult(text, 0, False),), (Factor(label=text, points=1),)
    finding = TargetResult("healed", text, text, text, text, 0.5, locators, evidence, text)
    step = StepResult(1, "click", text, "failed", 0, text, text, (finding,), (text,))
    return [FlowResult(text, text, "failed", 0, (step,), text, warnings=(text,))]


def markup_of(html):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, attributes))
    parser.feed(html)
    return tags


@settings(max_examples=50)
@given(TEXT)
def test_any_text_in_any_field_stays_text_in_both_reports(text):
    html, junit = html_report(results_saying(text)), junit_report(results_saying(text))
    assert markup_of(html) == markup_of(html_report(results_saying("plain")))
    tags = [each.tag for each in ElementTree.fromstring(junit.encode()).iter()]
    assert tags == ["testsuites", "testsuite", "testcase", "failure", "system-out"]
    letters = set(html + junit) - set("\n\t")
    assert "\u202e" not in letters
    assert "Cc" not in map(unicodedata.category, letters)
