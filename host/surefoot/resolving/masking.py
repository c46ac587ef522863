"""Masks a stored fingerprint as the page is masked, so that the two can be compared."""

import msgspec
from msgspec.structs import replace

from surefoot.browsers.page import Frame
from surefoot.chains.chain import Chain
from surefoot.model.fingerprint import Fingerprint


def masked_like(frame: Frame, chain: Chain) -> Chain:
    """Earlier releases stored secrets in clear, and a password is known as one only once it is typed."""
    fingerprint = msgspec.json.decode(frame.call("mask", chain.fingerprint), type=Fingerprint)
    return chain if fingerprint == chain.fingerprint else replace(chain, fingerprint=fingerprint)
