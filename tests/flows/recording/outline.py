"""A flow in short, for comparing."""

LEFT_OUT = {"target", "to", "tab", "spot", "to_spot", "effect", "control", "by_keys"}


def outline(flow):
    """For each step its kind, its elements' names, and its main fields that are not at their defaults."""
    return [_outline_of(step) for step in flow.steps]


def _outline_of(step):
    elements = [
        each.chain.fingerprint.element for key in ("target", "to") if (each := getattr(step, key, None))
    ]
    rest = step.model_dump(mode="json", exclude_defaults=True, exclude=LEFT_OUT)
    return (step.kind, *(each.name or each.text for each in elements), *map(_short, rest.values()))


def _short(value):
    if isinstance(value, dict):
        return f"${value['variable']}" if value.get("secret") else value
    return [*map(_short, value)] if isinstance(value, list) else value
