"""A patch reaches the file that spells a locator, in each language, and no other."""

import pytest

from surefoot.healing.patch import make_patch
from surefoot.healing.results import Heal, LiveLookup, Outcome
from surefoot.model.locator import Locator, Role, TestId

NEW = (Locator(Role("button", "Pay", exact=False)), Locator(TestId("pay")))


def patched(root, files, caller, receiver=""):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    asked = LiveLookup("playwright", "", "#pay", stack=((caller, 1),) if caller else (), receiver=receiver)
    outcome = Outcome("test", heals=[Heal(asked, NEW, "button", 0.9, "")], modules=[*files])
    return make_patch(root, [outcome])


@pytest.mark.parametrize(
    ("name", "held", "caller", "using", "written"),
    [
        ("ids.ts", "\ufeffexport const IDS = { pay: '#pay' } as const;\r\n", "a.spec.ts", "import { IDS } from '@ui/ids';", """'[data-testid="pay"]' } as const;\r\n"""),
        ("ids/index.js", "module.exports = { pay: `#pay` };", "a.spec.js", "const ids = require('./ids');", """`[data-testid="pay"]`"""),
        ("ids.py", 'IDS = {"pay": "#pay"}', "test_a.py", "from ids import (\n  IDS)", '''"[data-testid='pay']"'''),
        ("Ids.java", 'class Ids { static final String PAY = "#pay"; }', "PayTest.java", "class PayTest { void a() { page.click(Ids.PAY); } }", '''"[data-testid='pay']"'''),
        ("Ids.cs", 'class Ids { public const string Pay = @"#pay"; }', "PayTest.cs", "class PayTest { async Task A() { await Page.ClickAsync(Ids.Pay); } }", '''= "[data-testid='pay']"'''),
    ],
)  # fmt: skip
def test_a_selector_that_another_file_holds(tmp_path, name, held, caller, using, written):
    application = {f"app/pay.{name.rpartition('.')[2]}": held}
    patch = patched(tmp_path, {name: held, caller: using, **application}, caller)
    assert [*patch.texts] == [name]
    assert written in patch.texts[name]
    assert patch.texts[name].startswith(held[:8])


def test_a_page_object_that_a_fixture_brings(tmp_path):
    files = {
        "a.spec.ts": "import { test } from './fixtures';",
        "b.spec.ts": "page.locator('#pay').click();",
        "fixtures.ts": "import { Cart } from './pages';",
        "pages/index.ts": "export * from './cart';",
        "pages/cart.ts": "export class Cart { pay = this.page.locator('#pay'); }",
        "pages/unused.ts": "export class Other { pay = this.page.locator('#pay'); }",
    }
    assert patched(tmp_path, files, "a.spec.ts").texts == {
        "pages/cart.ts": "export class Cart { pay = this.page.getByRole('button', { name: 'Pay' }); }"
    }


def test_the_applications_own_string_stays_though_a_test_imports_its_file(tmp_path):
    files = {"a.spec.ts": "import { name } from './app';", "app.ts": "document.querySelector('#pay');"}
    assert patched(tmp_path, files, "a.spec.ts").texts == {}


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("Row.java", 'class Row { void a() { root.locator("#pay").click(); } }', 'root.getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName("Pay")).click()'),
        ("Row.cs", 'class Row { ILocator Pay(string n) => Page.GetByText(n).Locator("#pay"); }', 'Page.GetByText(n).GetByRole(AriaRole.Button, new() { Name = "Pay" });'),
    ],
)  # fmt: skip
def test_one_link_of_a_locator_whose_trace_has_no_stack(tmp_path, name, text, written):
    assert written in patched(tmp_path, {name: text}, "", "Locator").texts[name]


def test_an_inner_link_that_several_locators_have_stays(tmp_path):
    text = "page.getByText(a).locator('#pay').click();\npage.getByLabel(b).locator('#pay').click();"
    patch = patched(tmp_path, {"a.spec.ts": text}, "a.spec.ts", "Locator")
    assert patch.texts == {}
    assert "several locators" in patch.changes[0].obstacle
