"""Starts Chrome or Chromium under Selenium."""

import os
import shlex
import shutil

from selenium import webdriver


def start_browser(*, headless: bool = True) -> webdriver.Chrome:
    os.environ["SE_AVOID_STATS"] = "true"
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in shlex.split(os.environ.get("SUREFOOT_BROWSER_ARGS", "")):
        options.add_argument(flag)
    options.add_argument("--window-size=1280,900")
    if headless:
        options.add_argument("--headless=new")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
