"""Leaves out of a look-alike what `surefoot.matching` reads only of the element itself."""

from msgspec.structs import replace

from surefoot.model.fingerprint import Description


def as_read(look_alike: Description) -> Description:
    if not look_alike.context:  # Release 0.2 stored no mentions, and they are made from these facts.
        return look_alike
    # Its row and section serve only to name it in a reason.
    row_name = look_alike.row_name if all(look_alike.items) else ""
    # A later text after it serves only to tell which notes follow it.
    around = [each.text for each in look_alike.context.mentions]
    later = (text for text in look_alike.after[1:] if any(each.startswith(text) for each in around))
    return replace(
        look_alike,
        items=((row_name,),) if row_name else (),
        section="" if row_name else look_alike.section,
        header="",
        before=look_alike.before[:1],
        after=(*look_alike.after[:1], *later),
    )
