"""Secrets in the shapes that real ones have, made up at run time."""

import base64
import random
import string
import uuid

ALPHANUMERIC = string.ascii_letters + string.digits
HEX = "0123456789abcdef"
BASE32 = string.ascii_uppercase + "234567"

_chance = random.Random(12)


def token(length=32, letters=ALPHANUMERIC):
    return "".join(_chance.choices(letters, k=length))


def vendor_key(length=28):
    return "_".join(["sk", "live", token(length)])


def jwt():
    header = base64.urlsafe_b64encode(b'{"alg":"HS256","typ":"JWT"}').decode()
    return ".".join([header, token(90), token(43)])


def guid():
    return str(uuid.UUID(int=_chance.getrandbits(128), version=4))


def leaks(secret, stored, length=10):
    """Whether any stretch of it is there, since a cut secret is a leak too."""
    return any(secret[start : start + length] in stored for start in range(max(len(secret) - length, 0) + 1))
