from surefoot.browsers.profile import remove_traces
from surefoot.browsers.with_extension import start_with_extension

TYPED = {"card": "4242424242424242", "unnamed": "4111 1111 1111 1112", "code": "73918465"}
FORM = """<form method={} action=/paid><input name=card autocomplete=cc-number><input name=unnamed>
<input name=code><button>Pay</button></form>"""


def files_with_typed_text(profile):
    spellings = [text.encode(encoding) for text in TYPED.values() for encoding in ("utf-8", "utf-16-le")]
    files = (each for each in profile.rglob("*") if each.is_file())
    return [file.name for file in files if any(map(file.read_bytes().__contains__, spellings))]


def test_typed_text_is_never_written_and_that_of_earlier_runs_is_removed(tmp_path, site):
    (tmp_path / "Default/Sessions").mkdir(parents=True)
    (tmp_path / "Default/Sessions/Tabs_1").write_text(TYPED["card"], "utf-16-le")
    site.put("<title>Paid</title>", "/paid")
    with start_with_extension(tmp_path, headless=True) as driver:
        for method in ("post", "get"):
            driver.get(site.put(FORM.format(method)))
            for name, text in TYPED.items():
                driver.find_element("name", name).send_keys(text)
            driver.find_element("tag name", "button").click()
            driver.get(site.put("<script>document.cookie = 'kept=1; max-age=99'</script>"))
    assert files_with_typed_text(tmp_path) == []
    with start_with_extension(tmp_path, headless=True) as driver:
        driver.get(site.put("<p>Again"))
        assert driver.get_cookie("kept")


def test_what_a_page_kept_for_its_tab_is_removed_once_the_browser_has_gone(tmp_path, site):
    page = site.put(f"<script>sessionStorage.card = '{TYPED['card']}'</script>")
    with start_with_extension(tmp_path, headless=True) as driver:
        driver.get(page)
        remove_traces(tmp_path)
        assert (tmp_path / "Default/Web Data").exists()
    remove_traces(tmp_path)
    assert files_with_typed_text(tmp_path) == []
