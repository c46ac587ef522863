"""Turns a real page into a trap: its markup stays, and the element says or is about something else."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from selenium.webdriver import Chrome
from selenium.webdriver.remote.webelement import WebElement

from surefoot.model.fingerprint import Description

_ACTIONS = ("Publish", "Delete all", "Archive", "Transfer ownership", "Unsubscribe", "Print")
_NAMES = ("Orchard", "Nadia Petrov", "Harbour office", "Zinc")
# A number that is part of a name, as in "OR7429" or "Page 2". A count may change.
_NUMBER_OF_A_NAME = re.compile(r"(?:(?<=[A-Z])|(?<=[A-Za-z]-)|(?<=#)|(?<=[Pp]age ))\d+")
# Changes the text, and the attributes that repeat it, nearest to the element. With no text, removes it.
_MUTATE = """
const [element, before, after] = arguments;
const undo = (window.undoMutation = []);
const tidy = (text) => text.replace(/\\s+/g, " ").trim();
if (before === null) {
  const row = element.closest("tr, li") ?? element;
  const [parent, next] = [row.parentNode, row.nextSibling];
  row.remove();
  return undo.push(() => parent.insertBefore(row, next)) > 0;
}
for (let box = element; box && !undo.length; box = box.parentElement) {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  const nodes = [box, ...box.querySelectorAll("*")].flatMap((each) => [...each.attributes]);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const shown = nodes.filter((each) => !["id", "class", "name"].includes(each.nodeName));
  for (const node of shown.filter((each) => tidy(each.nodeValue) === before)) {
    const value = node.nodeValue;
    node.nodeValue = after;
    undo.push(() => (node.nodeValue = value));
  }
}
return undo.length > 0;
"""

Mutation = tuple[str, str | None, str]
"""Its kind, the text to change, and the new text."""


def mutations_of(element: Description, turn: int) -> list[Mutation]:
    """Those that fit the element. `turn` varies the new words."""
    action, name = _ACTIONS[turn % len(_ACTIONS)], _NAMES[turn % len(_NAMES)]
    mentions = [
        each for each in (element.context.mentions if element.context else ()) if each.text[0].isalpha()
    ]
    words = element.label or element.text or element.name
    record = next((each.text for each in mentions if each.kind == "row" and element.in_row), "")
    heading = next((each.text for each in mentions if each.kind == "heading"), "")
    numbered = next(filter(_NUMBER_OF_A_NAME.search, (words, record, heading)), "")
    found: list[Mutation] = [
        ("number", numbered, _NUMBER_OF_A_NAME.sub(lambda number: str(int(number[0]) + 40), numbered)),
        ("record", record, name),
        ("heading", heading, name),
        ("action", words, action),
        ("removal", None, ""),
    ]
    return [each for each in found if each[1] not in ("", each[2])]


@contextmanager
def mutated(driver: Chrome, element: WebElement, mutation: Mutation) -> Iterator[bool]:
    """Says whether the text was found."""
    try:
        yield driver.execute_script(_MUTATE, element, *mutation[1:])
    finally:
        driver.execute_script("undoMutation.forEach((undo) => undo())")
