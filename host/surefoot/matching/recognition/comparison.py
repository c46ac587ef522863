"""Which of the texts around a recorded element are around a candidate too."""

from collections.abc import Sequence
from typing import Literal

from surefoot.matching.profile import Profile
from surefoot.matching.recognition.doubt import Doubt, quoted
from surefoot.matching.recognition.markup import has_other_markup, is_named_alike, is_vouched_for
from surefoot.matching.recognition.recorded import Recorded
from surefoot.matching.recognition.wording import Change, Wording, change, wording_of
from surefoot.model.fingerprint import Mention

_PLACES = {"row": "beside", "column": "in the column", "heading": "under", "title": "under", "label": "in"}
_PIECES_IN_A_RUN = (2, 3, 4)


class Comparison:
    """A recorded element, `then`, and one candidate, `now`."""

    def __init__(self, recorded: Recorded, now: Profile, *, is_redesign: bool) -> None:
        self.recorded, self.then, self.now = recorded, recorded.profile, now
        self.ours, self.theirs = recorded.mentions, now.mentions_as_in(self.then)
        self.has_other_markup = has_other_markup(self.then, now)
        self.is_rewritten = self.has_other_markup and is_redesign
        """Other markup excuses other words only in a redesign. Otherwise it marks another element."""
        is_in_the_same_boxes = self.then.styling[1] == now.styling[1] and not self.has_other_markup
        self.is_untouched = is_in_the_same_boxes or not is_redesign
        """No redesign can explain other words around it."""
        self.is_vouched_for = is_vouched_for(self.then, now, is_rewritten=self.is_rewritten)
        self.leads_to_the_same = self.is_vouched_for and self.then.family == "action"
        self.is_named_alike = is_named_alike(self.then, now)
        # Several rules ask about the same texts.
        self._kept: dict[Mention, bool] = {}
        self._new: dict[Mention, bool] = {}

    def has(self, ours: Mention) -> bool:
        """Whether that very text is around the candidate: "Phone case" does not stand for "Phone"."""
        if ours not in self._kept:
            texts = [each.text for each in self.theirs if self._may_hold(each, ours)]
            self._kept[ours] = any(self._is_same(ours, t) for t in texts) or self._has_rearranged(ours, texts)
        return self._kept[ours]

    def lost(self, *kinds: str) -> list[Mention]:
        return [each for each in _worded(self.ours, kinds) if not self.has(each)]

    def gained(self, *kinds: str) -> list[Mention]:
        return [each for each in _worded(self.theirs, kinds) if self._is_new(each)]

    def heir(self, lost: Mention, gained: Sequence[Mention]) -> tuple[Mention, Change]:
        """The new text that is most like the lost one, and how it differs."""
        changes = ((each, change(wording_of(lost.text), wording_of(each.text))) for each in gained)
        return max(
            changes, key=lambda each: (len(each[1].kept), not each[1].is_swap, each[0].column == lost.column)
        )

    def doubt(self, lost: Mention, gained: Sequence[Mention] = (), *, rules_out: bool = False) -> Doubt:
        place = _PLACES.get(lost.kind, "by")
        about: Literal["record", "context"] = "record" if lost.kind in ("row", "column") else "context"
        if not gained:
            return Doubt(about, f"it does not stand {place} {quoted(lost.text)}", rules_out)
        heir, _ = self.heir(lost, gained)
        return Doubt(about, f"it stands {place} {quoted(heir.text)}, not {quoted(lost.text)}", rules_out)

    def _is_new(self, theirs: Mention) -> bool:
        if theirs not in self._new:
            held = (each for each in self.ours if self._may_hold(theirs, each))
            self._new[theirs] = not any(self._is_same(each, theirs.text) for each in held)
        return self._new[theirs]

    def _has_rearranged(self, ours: Mention, texts: Sequence[str]) -> bool:
        """A text may be cut in pieces now, joined to others, or moved into the element's label."""
        wanted = self._read(ours, ours.text).spelled
        pieces = [self._read(ours, text).spelled for text in texts]
        runs = (pieces[start : start + count] for start in range(len(pieces)) for count in _PIECES_IN_A_RUN)
        known = {word for each in self.ours for word in wording_of(f"{each.column} {each.text}").spelled}
        joined = [each for each in pieces if self.has_other_markup and known.issuperset(each)]
        labels = [wording_of(text).spelled for text in {*self.now.says.values()} - {*self.then.says.values()}]
        in_order = sorted if self.has_other_markup else list
        is_cut = any(in_order(sum(run, ())) == in_order(wanted) and wanted not in run for run in runs)
        return bool(wanted) and (is_cut or any(_holds(each, wanted) for each in (*joined, *labels)))

    def _may_hold(self, theirs: Mention, ours: Mention) -> bool:
        """A name under "Manager" is not that name under "Name", and a breadcrumb is no heading."""
        if ours.kind == theirs.kind == "row":
            return (
                ours.column == theirs.column
                or all(each.column != ours.column for each in self.theirs)
                or not ours.column
            )
        if self.has_other_markup or ours.kind == theirs.kind:
            return True
        if ours.kind == "row":
            return all(each.kind != "row" for each in self.theirs)
        return "heading" not in (ours.kind, theirs.kind)

    def _read(self, ours: Mention, text: str) -> Wording:
        is_a_number = ours.kind == "row" and not wording_of(ours.text).spelled
        return wording_of(text, keep_values=self.recorded.needs_values or is_a_number)

    def _is_same(self, ours: Mention, text: str) -> bool:
        if ours.text == text:
            return True
        old, new = self._read(ours, ours.text), self._read(ours, text)
        is_a_name = ours.kind == "row" and not old.values
        # "report (1).pdf" is not "report.pdf".
        return not (is_a_name and new.values) and change(old, new, literally=is_a_name).is_none


def _worded(mentions: Sequence[Mention], kinds: Sequence[str]) -> list[Mention]:
    return [
        each
        for each in mentions
        if each.kind in kinds and (each.kind == "row" or wording_of(each.text).spelled)
    ]


def _holds(whole: tuple[str, ...], part: tuple[str, ...]) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))
