"""The form's widgets, what the person means to enter in each, and how that is done in each library."""

from selenium.webdriver import Keys

from benchmarks.gallery.person import Person
from benchmarks.gallery.server import Values

ATTACHMENT, ATTACHED_TEXT = "notes.txt", "Handle with care."
INTENDED: Values = {
    "text": "Ada Lovelace",
    "autocomplete": "Lisbon",
    "select": "Large",
    "tags": ["Red", "Blue", "Teal"],
    "date": "2024-03-18",
    "slider": 80,
    "switch": True,
    "radio": "Express",
    "upload": [f"{ATTACHMENT}, {len(ATTACHED_TEXT)} bytes"],
    "menu": ["Archive"],
    "modal": "Ring twice",
    "list": "Customer 200",
    "table": ["INV-3"],
}
WIDGETS = tuple(INTENDED)


def _field(label: str) -> str:
    return f"//*[@id=//label[.='{label}']/@for]"


def _button(words: str) -> str:
    return f"//button[normalize-space()='{words}']"


def _of_class(name: str) -> str:
    return f"//*[contains(concat(' ', @class, ' '), ' {name} ')]"


class Form:
    """Has a method for each widget. A library's class holds what differs there."""

    option = "//*[@role='option'][normalize-space()='{}']"
    day = "//td[normalize-space()='18']"
    handle = "//*[@role='slider']"
    track: str
    gift_wrap = "//*[@role='switch']"
    attach = _button("Attach a file")
    more_actions = _button("More actions")
    archive = "//*[@role='menuitem'][normalize-space()='Archive']"
    row_height = 40
    take_suggestion = Keys.ENTER
    confirm_tag = Keys.ENTER

    def __init__(self, person: Person) -> None:
        self.person = person

    def dropdown(self, label: str) -> str:
        return _field(label)

    def text(self) -> None:
        self.person.click(_field("Name"))
        self.person.type("Ada Lovelace")

    def autocomplete(self) -> None:
        self.person.open(_field("City"))
        self.person.type("Lis")
        self.person.see(self.option.format("Lisbon"))
        self.person.type(self.take_suggestion)

    def select(self) -> None:
        self.person.open(self.dropdown("Size"))
        self.person.click(self.option.format("Large"))

    def tags(self) -> None:
        self.person.open(self.dropdown("Colours"))
        self.person.click(self.option.format("Red"))
        self.person.click(self.option.format("Blue"))
        self.type_tag()
        self.person.see("//*[not(*)][contains(., 'Teal')][not(ancestor::form)]")
        self.person.type(self.confirm_tag)
        self.person.type(Keys.ESCAPE)

    def type_tag(self) -> None:
        self.person.type("Teal")

    def date(self) -> None:
        self.person.open(_field("Delivery date"))
        self.person.click(self.day)

    def slider(self) -> None:
        self.person.drag(self.handle, self.track, 0.8)

    def switch(self) -> None:
        self.person.click(self.gift_wrap)

    def radio(self) -> None:
        self.person.click("//label[normalize-space()='Express']", across=0.1)

    def upload(self) -> None:
        self.person.attach_file(beside=self.attach)

    def menu(self) -> None:
        self.person.hover(self.more_actions)
        self.person.click(self.archive)

    def modal(self) -> None:
        self.person.click(_button("Add note"))
        self.person.click(_field("Note"))
        self.person.type("Ring twice")
        self.person.click(_button("Confirm"))

    def list(self) -> None:
        row = self.option.format("Customer 200")
        self.person.wheel_to(row, over=self.option.format("Customer 3"), pixels=197 * self.row_height)
        self.person.click(row)

    def table(self) -> None:
        self.person.click(f"//tr[*[normalize-space()='INV-3']]{_button('Approve')}")

    def submit(self) -> None:
        self.person.click(_button("Submit"))
        self.person.see("//*[@role='status'][.='Saved']")


class Mui(Form):
    option = "//*[@role='option' or @role='button'][normalize-space()='{}']"
    handle = _of_class("MuiSlider-thumb")
    track = _of_class("MuiSlider-root")
    attach = "//label[normalize-space()='Attach a file']"
    more_actions = "//button[@aria-label='More actions']"
    archive = "//*[@role='menuitem'][@aria-label='Archive']"
    take_suggestion = Keys.TAB

    def dropdown(self, label: str) -> str:
        return f"//label[.='{label}']/..//*[@role='combobox']"

    def tags(self) -> None:
        for colour in ("Red", "Blue"):
            self.person.open(self.dropdown("Colours"))
            self.person.click(self.option.format(colour))
        self.type_tag()
        self.person.type(self.confirm_tag)

    def date(self) -> None:
        self.person.click("//*[@role='spinbutton'][@aria-label='Month']")
        self.person.type("03182024")


class AntDesign(Form):
    option = _of_class("ant-select-item-option") + "[.='{}']"
    track = _of_class("ant-slider-rail")
    row_height = 32
    confirm_tag = Keys.TAB

    def dropdown(self, label: str) -> str:
        return f"{_of_class('ant-select')}[.{_field(label)}]"

    def list(self) -> None:
        self.person.open(self.dropdown("Customer"))
        super().list()


class ElementPlus(Form):
    track = _of_class("el-slider__runway")
    gift_wrap = _of_class("el-switch__core")
    row_height = 34
    take_suggestion = Keys.DOWN + Keys.ENTER

    def dropdown(self, label: str) -> str:
        return f"//label[.='{label}']/..{_of_class('el-select__wrapper')}"

    def slider(self) -> None:
        self.person.click(self.track, across=0.8)

    def list(self) -> None:
        self.person.open(self.dropdown("Customer"))
        super().list()


class Radix(Form):
    track = _of_class("rt-SliderRoot")
    attach = _field("Attachment")
    archive = _button("Archive")

    def type_tag(self) -> None:
        self.person.click("//input[@placeholder='Search colours']")
        super().type_tag()


FORMS: dict[str, type[Form]] = {"mui": Mui, "antd": AntDesign, "element-plus": ElementPlus, "radix": Radix}
