import os
import shutil

import pytest
from selenium.webdriver.support.ui import WebDriverWait

from surefoot import folders
from surefoot.browsers import launch
from surefoot.browsers.with_extension import extension_id, start_with_extension
from surefoot.errors import BrowserError, InputError


@pytest.mark.parametrize("all_sites", [True, False])
def test_the_extension_loads_under_its_fixed_id_with_the_access_asked_for(tmp_path, all_sites):
    with start_with_extension(tmp_path / "a profile", headless=True, grant_all_sites=all_sites) as driver:
        driver.get(f"chrome-extension://{extension_id()}/manifest.json")
        granted = driver.execute_script("return chrome.permissions.getAll()")
    assert granted["origins"] == ["<all_urls>"] * all_sites


def test_a_profile_that_is_in_use_is_explained_and_left_running(tmp_path):
    with start_with_extension(tmp_path, headless=True) as first:
        with pytest.raises(BrowserError, match="already uses the profile"):
            start_with_extension(tmp_path, headless=True)
        assert first.execute_script("return 1 + 1") == 2


def test_an_extension_that_does_not_load_is_an_error(tmp_path, monkeypatch):
    broken = shutil.copytree(folders.extension(), tmp_path / "broken")
    (broken / "background.js").unlink()
    monkeypatch.setattr(folders, "extension", lambda: broken)
    with pytest.raises(BrowserError, match="did not load the extension"):
        start_with_extension(tmp_path / "profile", headless=True)


def test_a_used_profile_runs_the_extension_as_it_is_now(tmp_path, monkeypatch):
    extension = shutil.copytree(folders.extension(), tmp_path / "extension")
    monkeypatch.setattr(folders, "extension", lambda: extension)
    ask = "return chrome.runtime.sendMessage('which').catch(() => null)"
    for release in ("old", "new"):
        worker = f"chrome.runtime.onMessage.addListener((_, sender, reply) => reply('{release}'));"
        (extension / "background.js").write_text(worker)
        with start_with_extension(tmp_path / "profile", headless=True) as driver:
            driver.get(f"chrome-extension://{extension_id()}/manifest.json")
            assert WebDriverWait(driver, 20, 0.1).until(lambda driver: driver.execute_script(ask)) == release


@pytest.mark.parametrize(("user", "sandboxed"), [(0, False), (1000, True)])
def test_only_root_goes_without_the_sandbox(monkeypatch, user, sandboxed):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(launch.webdriver, "Chrome", lambda options, service: options.arguments)
    assert ("--no-sandbox" not in launch.start_browser()) == sandboxed


def test_badly_quoted_flags_are_named(monkeypatch):
    monkeypatch.setenv("SUREFOOT_BROWSER_ARGS", "--lang='en")
    with pytest.raises(InputError, match="SUREFOOT_BROWSER_ARGS"):
        launch.start_browser()
