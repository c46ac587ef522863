"""The pytest entry point. Without one of its flags, nothing else is imported."""

import pytest

NO_HEAL_MARKER = "surefoot_no_heal"
_SWITCHES = {
    "--surefoot-fail-on-heal": "Exit with 1 if anything was healed.",
    "--surefoot-prune": "Drop from .surefoot/ what no test uses.",
    "--surefoot-relearn": "Capture learnt elements again.",
    "--surefoot-suggest-only": "Heal nothing, and only suggest.",
    "--surefoot-take-suggestions": "Act on the first suggestion if there is no safe heal. Never for a check.",
}
_REPEATABLE = {
    "--surefoot-review": ("FILE", "Write a review: HTML, or Markdown if FILE ends in .md."),
    "--surefoot-only": ("ID", "Put only these heals of the review into the patch."),
    "--surefoot-accept": ("ID", "Put this suggestion of the review into the patch."),
}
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
    for flag, (value, does) in _REPEATABLE.items():
        group.addoption(flag, action="append", metavar=value, help=f"{does} Repeatable. {_IMPLIES}")
    for flag, does in _SWITCHES.items():
        group.addoption(flag, action="store_true", help=f"{does} {_IMPLIES}")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{NO_HEAL_MARKER}: Surefoot heals nothing in this test.")
    is_choosing = config.getoption("--surefoot-only") or config.getoption("--surefoot-accept")
    if is_choosing and not config.getoption("--surefoot-patch"):
        raise pytest.UsageError(
            "--surefoot-only and --surefoot-accept choose what the patch holds. Add --surefoot-patch=FILE."
        )
    if any(map(config.getoption, ("--surefoot", "--surefoot-patch", *_REPEATABLE, *_SWITCHES))):
        from surefoot.pytest_plugin.lifecycle import register

        register(config)
