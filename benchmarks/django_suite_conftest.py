# mypy: disable-error-code="import-not-found"
"""The conftest.py with which pytest runs Django's admin Selenium tests, as Django's runtests.py would."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

import django
import pytest
from django.conf import settings
from django.test import utils

from surefoot.browsers.launch import start_browser
from surefoot.pytest_plugin.summary import REPORT_FIELD

_HERE = Path(__file__).parent
_CONTRIB = ("contenttypes", "auth", "sites", "sessions", "messages", "admin.apps.SimpleAdminConfig")
_CONTEXT = (
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
)
_browser = ExitStack()


def pytest_configure() -> None:
    settings.configure(
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3"}},
        SECRET_KEY="benchmark-only",
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        USE_TZ=False,
        INSTALLED_APPS=[
            *(f"django.contrib.{name}" for name in (*_CONTRIB, "staticfiles")),
            *sorted(each.name for each in _HERE.glob("admin_*")),
        ],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": [_HERE / "templates"],
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": _CONTEXT},
            }
        ],
        ROOT_URLCONF="urls",
        STATIC_URL="static/",
        LANGUAGE_CODE="en",
        SITE_ID=1,
        MIGRATION_MODULES=dict.fromkeys(("auth", "contenttypes", "sessions")),
    )
    django.setup()
    from django.test.selenium import SeleniumTestCase, SeleniumTestCaseBase

    SeleniumTestCaseBase.browsers = ["chrome"]
    SeleniumTestCaseBase.create_webdriver = _new_browser
    SeleniumTestCase.host = "127.0.0.1"
    # The tests' base class ships with Django, but is a part of the old suite.
    sys.modules["django.contrib.admin.tests"] = import_module("base_case")


def _new_browser(_: type) -> Any:
    _browser.close()  # The one of the class before.
    return _browser.enter_context(start_browser())


@pytest.fixture(scope="session", autouse=True)
def database() -> Iterator[None]:
    utils.setup_test_environment()
    utils.setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    with _browser:
        yield


def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    items[:] = [each for each in items if "selenium" in getattr(each.cls, "tags", ())]


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    crash = getattr(report.longrepr, "reprcrash", None)
    line = {
        "test": report.nodeid,
        "skipped": report.skipped,
        "error": (crash.message if crash else report.longreprtext) if report.failed else "",
        "outcome": json.loads(getattr(report, REPORT_FIELD, "{}")),
    }
    with Path(os.environ["DJANGO_SUITE_RESULTS"]).open("a", encoding="utf-8") as file:
        print(json.dumps(line), file=file)
