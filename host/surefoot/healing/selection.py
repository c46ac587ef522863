"""The ids of a review's entries, and the reader's choice among them."""

from collections.abc import Iterable, Mapping
from hashlib import sha256

from msgspec import Struct

from surefoot.errors import InputError

_ID_LENGTH = 7


def short_id(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:_ID_LENGTH]


class Selection(Struct, frozen=True):
    only: frozenset[str] = frozenset()
    """Empty for every heal. It may name an accepted suggestion, to take that and no heal."""
    accept: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.only or self.accept)

    def takes(self, name: str, *, is_suggestion: bool) -> bool:
        return name in self.accept if is_suggestion else not self.only or name in self.only

    def check(self, offered: Mapping[str, bool]) -> None:
        """`offered` says of each id whether it is a suggestion's."""
        if unknown := sorted((self.only | self.accept) - offered.keys()):
            raise InputError(
                f"No heal or suggestion of this run has the id {', '.join(unknown)}, so nothing was written. "
                f"Its ids are: {', '.join(offered) or 'none'}."
            )
        for name in sorted(self.only | self.accept):
            if offered[name] and name not in self.accept:
                raise InputError(f"{name} is a suggestion, so nothing was written. Accept it to take it.")
            if not offered[name] and name in self.accept:
                raise InputError(f"{name} is a heal, so nothing was written. Only a suggestion is accepted.")


EVERY_HEAL = Selection()


def selection_of(only: Iterable[str] | None, accept: Iterable[str] | None) -> Selection:
    """From repeated flags, each with one id or several between commas."""
    return Selection(_ids(only or ()), _ids(accept or ()))


def _ids(values: Iterable[str]) -> frozenset[str]:
    ids = frozenset(each.strip().lower() for value in values for each in value.strip(", ").split(","))
    if "" in ids:  # An unset shell variable must not select every heal.
        raise InputError("An id is empty. Give those that the review shows, such as 3fa9c1e.")
    return ids
