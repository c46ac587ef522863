"""A checkout recorded on the old shop, then replayed on the redesign and exported."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from surefoot.demo.orders import Order
from surefoot.demo.server import serve_shop
from surefoot.flows.file import load_flow, save_flow
from tests.extension.recorder import Recorder

CARD = "4242 4242 4242 4242"
ORDER = Order(
    version="before",
    items=("phone", "headphones"),
    name="Test Buyer",
    email="buyer@example.com",
    address="12 Sample Street",
    country="JP",
    shipping="express",
    gift=True,
    notes="Ring twice",
    card_last4="4242",
)


def run(*arguments, folder=None):
    environment = {**os.environ, "CARD_NUMBER": CARD}
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment, cwd=folder, timeout=120)


@pytest.fixture(scope="module")
def shop():
    with serve_shop() as served:
        yield served


@pytest.fixture(scope="module")
def checkout(shared_browser, shop, request):
    recorder = Recorder(shared_browser.user_after(request.session.testsfailed))
    recorder.start(shop.before_url)
    for place in (1, 2, 4):
        recorder.click(f".product-card:nth-of-type({place}) button")
    recorder.click_through("#cart-link")
    recorder.click(".cart-row:nth-of-type(2) button")
    recorder.click_through("#checkout-link")
    recorder.fill("#full-name", ORDER.name)
    recorder.fill("#email", ORDER.email)
    recorder.fill("#address", ORDER.address)
    recorder.select("#country", "Japan")
    recorder.click("#shipping-express")
    recorder.click("#gift")
    recorder.fill("#notes", ORDER.notes)
    recorder.fill("#card-number", CARD)
    recorder.click_through("#pay-button")
    recorder.pick("visible", "#confirmation h1")
    path = recorder.stop()
    assert shop.orders == [ORDER]
    return path


def test_each_thing_that_the_user_did_is_one_step(checkout):
    assert [step.kind for step in load_flow(checkout).steps] == [
        *["navigate", "click", "click", "click", "click", "click", "click"],
        *["fill", "fill", "fill", "select", "check", "check", "fill", "fill", "click", "expect_visible"],
    ]


def test_the_redesigned_shop_receives_the_same_order(checkout, shop, home, tmp_path):
    shop.orders.clear()
    replay = run("surefoot", "replay", checkout, "--base-url", shop.after_url, folder=tmp_path)
    assert replay.returncode == 0, replay.stdout + replay.stderr
    assert shop.orders == [replace(ORDER, version="after")]
    assert CARD not in replay.stdout + replay.stderr
    assert not files_with_the_card(tmp_path)


def test_its_exported_test_passes_on_the_old_shop(checkout, shop, tmp_path):
    shop.orders.clear()
    script = tmp_path / "test_exported.py"
    assert run("surefoot", "export", checkout, "--to", "selenium-python", "-o", script).returncode == 0
    (tmp_path / "conftest.py").write_text(OFFLINE_CHROME)
    tested = run("pytest", "-q", script, folder=tmp_path)
    assert tested.returncode == 0, tested.stdout + tested.stderr
    assert shop.orders == [ORDER]


def test_without_the_pay_button_replay_fails_there_and_clicks_nothing(checkout, tmp_path):
    flow, short = load_flow(checkout), tmp_path / "straight to paying.json"
    save_flow(flow.model_copy(update={"steps": tuple(flow.steps[at] for at in (0, 1, 4, 6, 15))}), short)
    with serve_shop(without_pay_button=True) as broken:
        options = ("--base-url", broken.after_url, "--timeout", 5)
        replay = run("surefoot", "replay", short, *options, folder=tmp_path)
    said = replay.stdout + replay.stderr
    assert replay.returncode == 1, said
    assert '5 failed click "Pay now"' in said, said
    assert (broken.orders, broken.decoy_clicks) == ([], 0)


def test_the_card_number_is_in_no_file(checkout):
    assert '"variable": "CARD_NUMBER", "secret": true' in checkout.read_text(encoding="utf-8")
    assert not files_with_the_card(checkout.parents[1])


def files_with_the_card(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return [path for path in files if b"42424242" in path.read_bytes().replace(b" ", b"")]


# The exported test starts a plain Chrome; here that has to be the tests' own, offline.
OFFLINE_CHROME = """
from selenium import webdriver
from surefoot.browsers import launch

plain_chrome = webdriver.Chrome

def offline_chrome(*_, **__):
    webdriver.Chrome = plain_chrome
    return launch.start_browser()

webdriver.Chrome = offline_chrome
"""
