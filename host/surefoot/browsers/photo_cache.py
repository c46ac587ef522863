"""Keeps the photos of learnt elements in the user's cache folder, since the store must stay small."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from surefoot import folders
from surefoot.chains.chain import Chain
from surefoot.errors import InputError
from surefoot.files import write_atomically
from surefoot.model.picture import Photo, Picture, sketch_of

# Each of 16 folders is bounded by itself, so that keeping one photo does not list them all.
_MOST_BYTES_IN_A_FOLDER = 3 * 10**6


def keep_photo(chain: Chain, photo: Photo | None) -> None:
    """The oldest make room. A cache that cannot be written costs only the picture."""
    if photo is None:
        return
    path = _path(chain)
    with suppress(InputError, OSError):
        write_atomically(path, msgspec.msgpack.encode(photo), private=True)
        room = _MOST_BYTES_IN_A_FOLDER
        kept = {each: each.stat() for each in path.parent.glob("*.photo")}
        for each in sorted(kept, key=lambda each: (each != path, -kept[each].st_mtime)):
            room -= kept[each].st_size
            if room < 0:
                each.unlink()


def has_photo(chain: Chain) -> bool:
    return kept_photo(chain) is not None


def kept_photo(chain: Chain) -> Photo | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(_path(chain).read_bytes(), type=Photo)
    return None


def learnt_picture(chain: Chain) -> Picture:
    photo, sketch = kept_photo(chain), sketch_of(chain.fingerprint.element)
    return msgspec.structs.replace(photo, sketch=sketch) if photo else sketch


def _path(chain: Chain) -> Path:
    # The store rewrites addresses in attributes, and a box moves with the window.
    element = msgspec.structs.replace(chain.fingerprint.element, attributes={}, box=(0, 0, 0, 0))
    key = sha256(msgspec.json.encode(element)).hexdigest()
    return folders.cache() / "photos" / key[0] / f"{key[1:24]}.photo"
