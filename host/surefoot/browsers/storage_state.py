"""A signed-in session, and its file in Playwright's format. No message here quotes a value."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from surefoot.errors import InputError
from surefoot.files import read_text, write_atomically

FILES_ORIGIN = "file://"
"""All local files share their storage."""
UNTIL_CLOSED = -1

_USUAL_PORTS = {"http": 80, "https": 443}
_TOKEN = re.compile(r"(?=.*\d)[\w.~+/=-]{12,}")
_REMEDY = "Write it with Playwright's storage_state(), or with `surefoot replay --save-storage-state`."


class Cookie(Struct, frozen=True, rename="camel"):
    name: str
    value: str
    domain: str = ""
    path: str = "/"
    expires: float = UNTIL_CLOSED
    http_only: bool = False
    secure: bool = False
    same_site: Literal["Strict", "Lax", "None"] | None = None
    url: str | None = None
    """Playwright takes it in place of the domain and path."""
    partition_key: str | None = None
    has_cross_site_ancestor: bool | None = field(default=None, name="_crHasCrossSiteAncestor")


class Item(Struct, frozen=True):
    name: str
    value: str


class Origin(Struct, frozen=True, rename="camel"):
    origin: str
    local_storage: tuple[Item, ...] = ()
    session_storage: tuple[Item, ...] = ()


class StorageState(Struct, frozen=True):
    cookies: tuple[Cookie, ...] = ()
    origins: tuple[Origin, ...] = ()

    def secrets(self) -> set[str]:
        """Every cookie's value, and those stored values that look like tokens."""
        stored = (item.value for each in self.origins for item in each.local_storage + each.session_storage)
        cookies = (spelling for each in self.cookies for spelling in (each.value, unquote(each.value)))
        return {each.strip('"') for each in cookies} | {
            token for each in stored if _TOKEN.fullmatch(token := each.strip('"'))
        }


def origin_of(url: str) -> str | None:
    """As the browser spells it. None for an address that has no storage of its own."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme == "file":
            return FILES_ORIGIN
        if parts.scheme in _USUAL_PORTS and (host := parts.hostname):
            host = f"[{host}]" if ":" in host else host.encode("idna").decode()
            port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    return None


def load_storage_state(path: Path) -> tuple[StorageState, list[str]]:
    """With a warning for each part of the file that will not be restored."""
    text = read_text(path)
    try:
        data = json.loads(text)
        state = _checked(data)
    except json.JSONDecodeError as error:
        cause = (
            f"it is not JSON (line {error.lineno}, column {error.colno})" if text.strip() else "it is empty"
        )
    except RecursionError:
        cause = "it is nested too deeply"
    except msgspec.ValidationError as error:
        cause = re.sub(r"^Invalid enum value .*(?= - at )", "Expected Strict, Lax or None", str(error))
    except InputError as error:
        cause = str(error)
    except ValueError:
        cause = "it holds a number or character that cannot be read"
    else:
        return state, [f"{path} holds {each}, which Surefoot does not restore." for each in _left_out(data)]
    raise InputError(f"{path} is not a storage state: {cause}. {_REMEDY}")


def save_storage_state(state: StorageState, path: Path) -> list[str]:
    """For its owner alone. Returns a warning for each part that the format has no place for."""
    cookies = [
        msgspec.to_builtins(replace(each, same_site=each.same_site or "Lax")) for each in state.cookies
    ]
    data = {
        "cookies": [{key: value for key, value in each.items() if value is not None} for each in cookies],
        "origins": [
            {"origin": each.origin, "localStorage": msgspec.to_builtins(each.local_storage)}
            for each in state.origins
            if each.local_storage and each.origin != FILES_ORIGIN
        ],
    }
    try:
        if path.is_file():
            path.chmod(0o600)  # The new file takes the mode of the old.
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
    write_atomically(path, json.dumps(data, indent=2) + "\n", private=True)
    lacking = [f"sessionStorage of {each.origin}" for each in state.origins if each.session_storage]
    lacking += ["storage of local files" for each in state.origins if each.origin == FILES_ORIGIN]
    return [f"{path} lacks the {each}: Playwright's format has no place for it." for each in lacking]


def _checked(data: object) -> StorageState:
    if not (isinstance(data, dict) and data.keys() & {"cookies", "origins"}):
        raise InputError('it has neither "cookies" nor "origins"')
    state = msgspec.convert(data, StorageState)
    for number, cookie in enumerate(state.cookies, 1):
        if not (cookie.domain or cookie.url):
            raise InputError(f'cookie {number} has no "domain"')
        if not cookie.expires >= UNTIL_CLOSED or cookie.expires == float("inf"):
            raise InputError(f'"expires" of cookie {number} is neither a time in seconds nor -1')
    origins = []
    for number, each in enumerate(state.origins, 1):
        if not (origin := origin_of(each.origin)):
            raise InputError(f"origin {number} is not an address such as https://example.com")
        origins.append(replace(each, origin=origin))
    return replace(state, origins=tuple(origins))


def _left_out(data: dict[str, list[dict[str, object]]]) -> list[str]:
    origins = data.get("origins", [])
    held = {
        "IndexedDB": any(each.get("indexedDB") for each in origins),
        "an origin's private files": any(each.get("opfs") for each in origins),
        "passkeys": bool(data.get("credentials")),
    }
    return [name for name, is_held in held.items() if is_held]
