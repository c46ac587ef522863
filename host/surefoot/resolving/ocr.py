"""Finds an element's text on a canvas or in an image, as the last resort."""

from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from typing import cast

from msgspec import Struct

from surefoot.browsers.page import DriverFrame, Frame, ask_for, page_settings
from surefoot.browsers.screen import Box, end_revealing, reveal
from surefoot.chains.chain import Chain, RankedLocator
from surefoot.errors import BrowserError
from surefoot.matching.profile import Profile
from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.recorded import Recorded, recorded_in
from surefoot.model.fingerprint import short_name
from surefoot.model.locator import ScreenText
from surefoot.model.settings import Settings
from surefoot.model.survey import Sighting
from surefoot.resolving.ocr_labels import Reading, key_on_its_line, labels, says
from surefoot.resolving.outcomes import Located

MOST_PICTURES = 8
LEAST_SCORE = 0.8
# In CSS pixels. Nothing smaller is legible.
LEAST_LETTER_WIDTH = 5
LEAST_HEIGHT = 10
# A letter's least width, as a share of its line's height.
LEAST_LETTER_ASPECT = 0.25

NOT_INSTALLED = 'Text on canvases and in images was not read. For that: pip install "surefoot[ocr]"'
_PACKAGES = ("rapidocr", "onnxruntime", "PIL")
# These are used through their text. A field's label in a picture is not the field.
_CLICKED_FAMILIES = ("action", "static", "toggle")


class _Pictures(Struct, frozen=True, rename="camel"):
    pictures: list[Sighting]
    is_on_a_control: bool


class _Sought(Struct, frozen=True):
    recorded: Recorded
    text: str
    key: str | None
    """What set its row apart."""
    rival_keys: tuple[str, ...]
    has_double: bool
    """Another element had the same text."""


class _Hit(Struct, frozen=True):
    picture: Sighting
    label: Reading


def read_from_screen(frame: Frame, chain: Chain, settings: Settings) -> Located | str | None:
    """The one picture that shows the chain's screen text, or else a note for the refusal, if any is due."""
    for ranked in chain.locators:
        if isinstance(target := ranked.locator.target, ScreenText):
            break
    else:
        return None
    recorded = recorded_in(chain.fingerprint, settings)
    if recorded[0].profile.family not in _CLICKED_FAMILIES:
        return None
    frame = cast(DriverFrame, frame)
    outcome = None
    try:
        outcome = _search(frame, chain, ranked, _sought(target.text, recorded), settings)
    except (BrowserError, ImportError, FileNotFoundError) as error:
        return f"Text on canvases and in images could not be read: {error}"
    finally:
        with suppress(BrowserError):
            end_revealing(frame, keep=isinstance(outcome, Located))
    return outcome


def _sought(text: str, recorded: list[Recorded]) -> _Sought:
    target, *look_alikes = recorded
    twins = [each for each in look_alikes if each.profile in target.twins]
    rival_keys = tuple(key for twin in twins for key in twin.keys[:1])
    has_double = any(says(twin.description.text, text) for twin in target.twins)
    return _Sought(target, text, next(iter(target.keys), None), rival_keys, has_double)


def _search(
    frame: DriverFrame, chain: Chain, ranked: RankedLocator, sought: _Sought, settings: Settings
) -> Located | str | None:
    least = (LEAST_LETTER_WIDTH * len(sought.text), LEAST_HEIGHT)
    centre = chain.fingerprint.element.centre
    page = ask_for(_Pictures, frame, "pictures", sought.text, least, centre, page_settings(settings))
    if not page.pictures:
        return None
    is_like_an_icon = len(sought.text) == 1
    if is_like_an_icon or (not sought.key and (sought.has_double or page.is_on_a_control)):
        return f'No picture was read, because "{sought.text}" alone does not single the element out.'
    if not all(map(find_spec, _PACKAGES)):
        return NOT_INSTALLED

    hits, read_count = _hits(frame, page.pictures, sought, settings)
    wanted = f'"{sought.text}"' + (f' beside "{sought.key}"' if sought.key else "")
    extent = f"{read_count} of {len(page.pictures)} read"
    if not hits:
        return f"{wanted} is in no canvas or image ({extent})."
    if len(hits) > 1:
        return f"{wanted} is drawn {len(hits)} times in canvases and images."
    picture, label = hits[0].picture, hits[0].label
    if label.score < LEAST_SCORE:
        return f"{wanted} may be in the {short_name(picture.description)}, but is too hard to read."
    x, y = reveal(frame, picture.ref, label.box).on_screen(label.box).centre
    return Located(
        frame,
        picture.ref,
        picture.description,
        ranked,
        healed=True,
        confidence=round(settings.strategy_weights.vision_ocr * label.score, 3),
        reason=f"No element is the {chain.description} any more. "
        f"{wanted} is drawn in the {short_name(picture.description)} and no other picture ({extent}).",
        point=(round(x, 1), round(y, 1)),
    )


def _hits(
    frame: DriverFrame, pictures: list[Sighting], sought: _Sought, settings: Settings
) -> tuple[list[_Hit], int]:
    """Where the text is drawn, and how many pictures were read."""
    from surefoot.resolving.ocr_reader import Camera, read

    def is_in_the_row(picture: Sighting) -> bool:
        pair = Comparison(sought.recorded, Profile(picture.description, settings), is_redesign=True)
        return any(pair.has(each) for each in sought.recorded.mentions if each.text == sought.key)

    camera = Camera(frame)
    least_aspect = LEAST_LETTER_ASPECT * max(map(len, sought.text.split()))
    hits: list[_Hit] = []
    read_count = 0
    likeliest = sorted(pictures, key=lambda each: (not is_in_the_row(each), each.description.tag != "canvas"))
    for picture in likeliest[:MOST_PICTURES]:
        whole = Box(0, 0, *picture.description.box[2:])
        if photo := camera.photograph(picture.ref, whole):
            read_count += 1
            # Most images hold no text, so they get a quick look first.
            runs = read(photo, whole, 0 if picture.description.tag == "canvas" else least_aspect)
            found = _labels_saying(sought, runs, is_in_the_row=is_in_the_row(picture))
            hits += [_Hit(picture, label) for label in found]
    return [each for each in hits if _is_the_pictures_own(frame, each)], read_count


def _labels_saying(sought: _Sought, runs: list[Reading], *, is_in_the_row: bool) -> Iterator[Reading]:
    for label in labels(runs):
        if not says(label.text, sought.text):
            continue
        owner = key_on_its_line(label, runs, sought.key, sought.rival_keys) if sought.key else "ours"
        if owner == "ours" or (owner is None and is_in_the_row):
            yield label


def _is_the_pictures_own(frame: DriverFrame, hit: _Hit) -> bool:
    """A screenshot also shows whatever lies over the picture."""
    if not reveal(frame, hit.picture.ref, hit.label.box).is_reachable:
        return False
    return not ask_for(bool, frame, "isUnderText", hit.picture.ref, hit.label.box)
