"""The pytest entry point. Without one of its flags, nothing else is imported."""

import pytest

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


def pytest_configure(config: pytest.Config) -> None:
    flags = ("surefoot", "surefoot_patch", "surefoot_fail_on_heal", "surefoot_relearn")
    if any(map(config.getoption, flags)):
        from surefoot.repair.plugin.running import register

        register(config)
