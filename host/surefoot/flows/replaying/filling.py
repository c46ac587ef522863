"""Types a fill's text, reads it back, and tries the other ways that a person has where it ends otherwise."""

from surefoot.browsers.page import ask
from surefoot.characters import folded
from surefoot.flows import steps
from surefoot.flows.replaying.effects import Filling, Reading, confirm, let_the_page_draw, read_back
from surefoot.flows.replaying.formatting import bare_texts, is_formatted_from, visible_text
from surefoot.flows.replaying.keystrokes import Field, Way, clear, enter
from surefoot.flows.replaying.step_run import StepRun

_LOOKS_BEFORE_RETYPING = 4
_ENDS_OTHERWISE = "The field does not show the text that was typed. Check the step, or record it again."


def type_into(run: StepRun, step: steps.Fill, field: Field) -> None:
    text = run.plan.text(step.value)
    first = _first_way(step, field, text)
    enter(run.session, field, first, replaces=not step.append)
    reading = _settled(run, step)
    if reading and reading.filling and _may_retype(run, step, reading):
        # The first way comes again last, so that a failure shows what plain typing gives.
        for way in (*_other_ways(first, field, reading.filling.shown), first):
            if not _empty(run, field):
                break
            enter(run.session, field, way, replaces=False)
            reading = _settled(run, step)
            if not (reading and _may_retype(run, step, reading, is_retyped=True)):
                break
    if reading:
        confirm_filling(run, step, field, reading)


def confirm_filling(run: StepRun, step: steps.Fill, field: Field, first: Reading | None = None) -> None:
    if not step.effect:
        if first and _fault_in(run, step, first):
            run.warnings["effect"] = _ENDS_OTHERWISE
        return

    def fault_in(reading: Reading) -> str:
        fault = _fault_in(run, step, reading)
        if not fault and reading.filling:
            _keep_formatting(run, step, reading.filling)
        return fault

    confirm(run, field.frame, fault_in, first)


def _first_way(step: steps.Fill, field: Field, text: str) -> Way:
    if field.kind == "code" and not (step.effect and step.effect.text is not None):
        return Way("inserted", text)  # Keys would close its brackets and indent its lines a second time.
    is_watched = field.kind in ("box", "segments") or (step.by_keys and field.kind == "plain")
    return Way("slow keys" if is_watched else "keys", text)


def _other_ways(first: Way, field: Field, shown: str) -> list[Way]:
    """Only the step's own text is ever entered: entering the recorded outcome would hide a broken mask."""
    text = first.text
    if not text:
        return []
    ways = [Way("slow keys", text), Way("pasted", text), Way("inserted", text)]
    if field.kind == "editor" and "\n" in text:
        ways.insert(0, Way("keys", text, by_shift_enter=True))
    if field.kind in ("plain", "segments"):
        ways += [Way("slow keys", each) for each in bare_texts(text, shown)]
    return [each for each in ways if each != first]


def _empty(run: StepRun, field: Field) -> bool:
    """Says whether the field is ready for another try."""
    if isinstance(ask(field.frame, "startFilling", field.ref, {}), str):
        return False
    clear(run.session, field)
    return True


def _settled(run: StepRun, step: steps.Fill) -> Reading | None:
    """A field may format its text a few frames after the last key."""
    reading = read_back(None, run)
    for _ in range(_LOOKS_BEFORE_RETYPING):
        if not (reading and _fault_in(run, step, reading)):
            break
        let_the_page_draw(run)
        reading = read_back(None, run)
    return reading


def _may_retype(run: StepRun, step: steps.Fill, reading: Reading, *, is_retyped: bool = False) -> bool:
    filling, text = reading.filling, run.plan.text(step.value)
    if not filling or step.append or not _fault_in(run, step, reading):
        return False
    if is_retyped:
        return not filling.has_moved_on
    # A field that stays empty may have passed each key on, as a terminal does.
    is_consumed = filling.has_moved_on or (bool(text) and (filling.was_emptied or not filling.shown.strip()))
    return not (is_consumed or filling.is_password or folded(filling.shown) == folded(text))


def _fault_in(run: StepRun, step: steps.Fill, reading: Reading) -> str:
    if not (filling := reading.filling):
        return ""
    if step.effect and step.effect.text is not None:
        recorded = visible_text(step.effect.text)
        is_right = recorded in (visible_text(reading.text), visible_text(filling.shown))
        return (
            _fault_in_lines(step, step.effect.text, filling)
            if is_right
            else f'showed "{recorded}" when recorded'
        )
    text = run.plan.text(step.value)
    is_right = any(_shows(step, filling, each, text) for each in (filling.shown, filling.spread))
    if not is_right:
        return f'should show "{folded(text)}"'
    return "" if step.append else _fault_in_lines(step, text, filling)


def _fault_in_lines(step: steps.Fill, text: str, filling: Filling) -> str:
    """Only a recording knows them: an import's text may come from markup."""
    wanted, shown = (len(each.strip().splitlines()) for each in (text, filling.shown))
    is_wrong = _is_recorded(step) and shown > 0 and shown != wanted
    return f"should have {wanted} lines and not {shown}" if is_wrong else ""


def _shows(step: steps.Fill, filling: Filling, shown: str, text: str) -> bool:
    if step.append:
        return visible_text(text) in visible_text(shown) or is_formatted_from(shown, filling.before + text)
    if visible_text(shown) == visible_text(text):
        return True
    # A recording would have noted the formatting of a text that it knew.
    return not (_is_recorded(step) or filling.is_password) and is_formatted_from(shown, text)


def _is_recorded(step: steps.Fill) -> bool:
    """Whether the recorder saw this very text in the field."""
    return bool(step.effect and step.target.chain and isinstance(step.value, str))


def _keep_formatting(run: StepRun, step: steps.Fill, filling: Filling) -> None:
    """An imported step that gets a chain is held to its exact effect from then on."""
    is_open = step.effect and step.effect.text is None and isinstance(step.value, str) and not step.append
    if not (is_open and "target" in run.recaptured) or run.plan.secrets.are_in(filling.shown):
        return
    if visible_text(run.plan.text(step.value)) not in map(visible_text, (filling.shown, filling.spread)):
        run.recaptured["effect"] = steps.Effect(shows="value", text=filling.shown)
