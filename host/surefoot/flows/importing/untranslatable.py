"""The error that turns a recorded step into an `unsupported` one."""


class Untranslatable(Exception):
    """The flow needs this step, and has no way to say it."""
