"""Chains for the store's tests, made without a browser."""

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import Locator, Role


def button(name):
    ranked = RankedLocator(Locator(Role("button", name)), "cdp_semantic", 0.8, "aria", 1)
    element = Description("button", "button", name, path="/html/body/button", box=(8, 8, 40, 20))
    return Chain(version=1, locators=(ranked,), fingerprint=Fingerprint(element))
