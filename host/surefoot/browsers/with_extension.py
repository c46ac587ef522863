"""Starts a browser on a profile of its own, with the extension loaded."""

import base64
import hashlib
import json
import shutil
import socket
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from selenium import webdriver
from websocket import WebSocketException, create_connection

from surefoot import folders
from surefoot.browsers.launch import BROWSER_FAULTS, first_line, start_browser
from surefoot.browsers.profile import FORGETFUL_PREFERENCES, process_using, remove_traces
from surefoot.errors import BrowserError

_HEX_TO_ID_LETTERS = str.maketrans("0123456789abcdef", "abcdefghijklmnop")
_STOP_ATTACHING = {
    "method": "Target.setAutoAttach",
    "params": {"autoAttach": False, "waitForDebuggerOnStart": False, "flatten": True},
}
_ASK_THE_HOST = """
const [name, requests] = arguments;
return new Promise((resolve, reject) => {
  const port = chrome.runtime.connectNative(name);
  const replies = [];
  port.onDisconnect.addListener(() => reject(new Error(chrome.runtime.lastError?.message)));
  port.onMessage.addListener((reply) => {
    if (replies.push(JSON.stringify(reply)) < requests.length) return;
    port.disconnect();
    resolve(replies);
  });
  for (const request of requests) port.postMessage(request);
});
"""
_BIDI_SECONDS = 60


def extension_id() -> str:
    """The id that Chrome derives from the manifest's key, the same on every machine."""
    key = json.loads((folders.extension() / "manifest.json").read_bytes())["key"]
    return hashlib.sha256(base64.b64decode(key)).hexdigest()[:32].translate(_HEX_TO_ID_LETTERS)


def extension_origin() -> str:
    return f"chrome-extension://{extension_id()}/"


def start_with_extension(profile: Path, *, headless: bool, grant_all_sites: bool = True) -> webdriver.Chrome:
    """A running browser, which the caller quits.

    `grant_all_sites` loads a copy of the extension that may read every site without asking.
    """
    profile = profile.absolute()
    # Asked beforehand, because the driver takes a minute to give up on a profile that is in use.
    if process := process_using(profile):
        raise BrowserError(
            f"A browser (process {process}) already uses the profile {profile}. Close it first."
        )
    extension = _copy_with_all_sites(profile / "Surefoot") if grant_all_sites else folders.extension()
    # The browser would otherwise go on running the worker that it cached before Surefoot was updated.
    shutil.rmtree(profile / "Default/Service Worker", ignore_errors=True)
    remove_traces(profile)
    driver = start_browser(headless=headless, options=_options(profile))
    try:
        _install(driver, extension)
    except BaseException:
        driver.quit()
        raise
    return driver


def ask_host(driver: webdriver.Chrome, name: str, requests: object) -> list[str]:
    """A native host's replies as JSON. It asks from the extension's own origin, in the current tab."""
    try:
        driver.get(f"{extension_origin()}manifest.json")
        return list(driver.execute_script(_ASK_THE_HOST, name, requests))
    except BROWSER_FAULTS as error:
        raise BrowserError(first_line(error)) from error


def _install(driver: webdriver.Chrome, extension: Path) -> None:
    """Over BiDi, because branded Chrome ignores --load-extension from version 137.

    On a socket of our own: the one that Selenium's `driver.webextension` opens often holds up `quit`
    for ten seconds.

    BiDi has no other work here, so it is first told to leave new targets alone. It would start each popup
    and service worker paused, and one that it fails to resume never answers.
    """
    source = {"type": "path", "path": str(extension)}
    let_go = {"id": 1, "method": "goog:cdp.sendCommand", "params": _STOP_ATTACHING}
    install = {"id": 2, "method": "webExtension.install", "params": {"extensionData": source}}
    address = urlsplit(driver.caps["webSocketUrl"])
    try:
        # Given no socket, the client would connect through the proxy in `http_proxy`.
        with (
            socket.create_connection((address.hostname, address.port), _BIDI_SECONDS) as direct,
            closing(create_connection(address.geturl(), socket=direct, suppress_origin=True)) as bidi,
        ):
            bidi.send(json.dumps(let_go))
            bidi.recv()
            bidi.send(json.dumps(install))
            reply = json.loads(bidi.recv())
    except (WebSocketException, OSError) as error:
        reply = {"message": str(error)}
    if reply.get("type") != "success":
        raise BrowserError(
            f"The browser did not load the extension in {extension}: {reply.get('message')}\n"
            "It needs Chrome or Chromium 137 or newer, with no policy against unpacked extensions."
        )


def _options(profile: Path) -> webdriver.ChromeOptions:
    options = webdriver.ChromeOptions()
    options.add_argument(f"--user-data-dir={profile}")
    options.add_argument(f"--disk-cache-dir={profile}")  # Linux and macOS may keep it elsewhere.
    # What `enable_bidi` and `enable_webextensions` do. An older Selenium silently ignores the second.
    options.set_capability("webSocketUrl", True)
    options.add_argument("--enable-unsafe-extension-debugging")
    options.add_argument("--remote-debugging-pipe")
    options.unhandled_prompt_behavior = "ignore"  # A page's dialogs are for the person to answer.
    options.add_experimental_option("enableExtensionTargets", True)
    options.add_experimental_option("excludeSwitches", ["enable-automation"])
    preferences = {"extensions.pinned_extensions": [extension_id()], **FORGETFUL_PREFERENCES}
    options.add_experimental_option("prefs", preferences)
    return options


def _copy_with_all_sites(copy: Path) -> Path:
    manifest = json.loads((folders.extension() / "manifest.json").read_bytes())
    manifest.pop("optional_host_permissions", None)
    manifest["host_permissions"] = ["<all_urls>"]
    # copyfile leaves out permissions: the copy of a read-only installation must stay writable.
    shutil.copytree(folders.extension(), copy, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (copy / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")
    return copy
