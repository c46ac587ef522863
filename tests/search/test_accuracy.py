"""The specification's targets, with the real model."""

import pytest

import surefoot
from tests.search.shops_and_forms import FIELDS, OTHERS, PRODUCTS


@pytest.fixture(scope="module")
def misses():
    """Kept across the tests, since the overall figure is of the same queries."""
    return {}


def missed(page, fixtures, misses):
    if id(fixtures) not in misses:
        found = []
        for html, queries in fixtures:
            page.show(html)
            for answer, words in ((answer, each) for answer, listed in queries.items() for each in listed):
                matches = surefoot.find(page.driver, words)
                assert not any(each.notice for each in matches)
                if not matches or matches[0].element.get_attribute("data-answer") != str(answer):
                    found.append(f"{words} -> {matches[0].name if matches else 'nothing'}")
        misses[id(fixtures)] = found
    return misses[id(fixtures)]


def count(fixtures):
    return sum(len(listed) for _, queries in fixtures for listed in queries.values())


@pytest.mark.parametrize(
    ("groups", "target"),
    [([PRODUCTS], 0.95), ([FIELDS], 0.98), ([PRODUCTS, FIELDS, OTHERS], 0.95)],
    ids=["products", "form fields", "overall"],
)
def test_the_first_match_is_right(page, misses, groups, target):
    wrong = [each for fixtures in groups for each in missed(page, fixtures, misses)]
    asked = sum(map(count, groups))
    print(f"{asked - len(wrong)} of {asked}", *wrong, sep="\n")
    assert 1 - len(wrong) / asked >= target
