from tests.page.made_up import leaks, vendor_key
from tests.pytest_plugin.suites import learnt, run_pytest, write_project

KEY, OTHER_KEY, PASSWORD = vendor_key(), vendor_key(), "correct horse battery"
PAGE = f"""<input type=password id=word>
<button id=save onclick="echo.textContent = `Now ${{word.value}}`; word.value = ''">Save</button><p id=echo></p>
<table><tr><td>{OTHER_KEY}<td><button class=revoke>Revoke</button>
<tr><td>{KEY}<td><button class=revoke value=ours>Revoke</button></table>"""
REVOKE = f"//tr[td='{KEY}']//button[@class='revoke']"
SUITE = f"""
def test_with_selenium(driver, url):
    driver.get(url)
    driver.find_element("id", "word").send_keys({PASSWORD!r})
    driver.find_element("id", "save").click()
    driver.find_element("id", "echo")
    assert driver.find_element("xpath", {REVOKE!r}).get_attribute("value") == "ours"


def test_with_playwright(page, url):
    page.goto(url)
    page.fill("#word", {PASSWORD!r})
    page.click("#save")
    page.inner_text("#echo")
    assert page.locator({REVOKE!r}).get_attribute("value") == "ours"
"""


def test_what_is_learnt_holds_no_secret_and_still_heals(site, tmp_path):
    project = write_project(tmp_path / "project", {"test_keys.py": SUITE})
    first = run_pytest(project, "--surefoot", url=site.put(PAGE))
    assert first.returncode == 0, first.stdout
    files = learnt(project)
    stored = "".join(files.values())
    assert stored.count("//tr[td='•••") == 2
    assert not any(leaks(each, stored) for each in (KEY, OTHER_KEY, PASSWORD))

    healed = run_pytest(project, "--surefoot", url=site.put(PAGE.replace("class=revoke", "class=danger")))
    assert healed.returncode == 0, healed.stdout
    assert learnt(project) == files
