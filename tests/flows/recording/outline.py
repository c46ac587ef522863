"""A flow in short, for comparing."""


def outline(flow):
    """For each step its kind, its elements' names, and the fields that are not at their defaults."""
    return [_outline_of(step) for step in flow.steps]


def _outline_of(step):
    elements = [
        each.chain.fingerprint.element for key in ("target", "to") if (each := getattr(step, key, None))
    ]
    rest = step.model_dump(mode="json", exclude_defaults=True, exclude={"target", "to", "tab"})
    return (step.kind, *(each.name or each.text for each in elements), *map(_short, rest.values()))


def _short(value):
    if isinstance(value, dict):
        return f"${value['variable']}" if value.get("secret") else value
    return [*map(_short, value)] if isinstance(value, list) else value
