"""The pytest entry point. Without one of its flags, nothing else is imported."""

import pytest

NO_HEAL_MARKER = "surefoot_no_heal"
_IMPLIES = "Implies --surefoot."


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("surefoot", "healing broken Selenium and Playwright locators")
    group.addoption(
        "--surefoot",
        action="store_true",
        help="Learn the elements of passing tests into .surefoot/, and heal locators that break.",
    )
    group.addoption(
        "--surefoot-patch", metavar="FILE", help=f"Write the repairs as one diff for `git apply`. {_IMPLIES}"
    )
    group.addoption(
        "--surefoot-fail-on-heal", action="store_true", help=f"Exit with 1 if anything was healed. {_IMPLIES}"
    )
    group.addoption(
        "--surefoot-relearn", action="store_true", help=f"Capture learnt elements again. {_IMPLIES}"
    )
    group.addoption(
        "--surefoot-suggest-only", action="store_true", help=f"Heal nothing, and only suggest. {_IMPLIES}"
    )
    group.addoption(
        "--surefoot-take-suggestions",
        action="store_true",
        help=f"Act on the first suggestion where there is no safe heal. Never for a check. {_IMPLIES}",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{NO_HEAL_MARKER}: Surefoot heals nothing in this test.")
    flags = ("", "_patch", "_fail_on_heal", "_relearn", "_suggest_only", "_take_suggestions")
    if any(config.getoption(f"surefoot{each}") for each in flags):
        from surefoot.pytest_plugin.lifecycle import register

        register(config)
