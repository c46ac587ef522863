"""What the shop's checkout form sends."""

from dataclasses import dataclass
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Order:
    version: str  # "before" or "after"
    items: tuple[str, ...]
    name: str
    email: str
    address: str
    country: str
    shipping: str
    gift: bool
    notes: str
    card_last4: str  # Someone may type a real number, so the rest is dropped.


def read_order(version: str, form: str) -> Order:
    """Raises KeyError with the name of a required field that is missing or empty."""
    fields = dict(parse_qsl(form))
    return Order(
        version=version,
        items=tuple(fields["items"].split(",")),
        name=fields["name"],
        email=fields["email"],
        address=fields["address"],
        country=fields["country"],
        shipping=fields["shipping"],
        gift="gift" in fields,
        notes=fields.get("notes", ""),
        card_last4=fields["card"].replace(" ", "")[-4:],
    )
