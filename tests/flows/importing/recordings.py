"""Small recordings in each format."""


def recorder(*steps):
    return {"title": "Order", "steps": list(steps)}


def on(kind, *selectors, **more):
    return {
        "type": kind,
        "selectors": [[each] if isinstance(each, str) else each for each in selectors],
        **more,
    }


def command(name, target="", value="", **more):
    return {"command": name, "target": target, "value": value, **more}


def side(*commands, url="http://127.0.0.1:1"):
    listed = [command(*each) if isinstance(each, tuple) else each for each in commands]
    return {"version": "2.0", "url": url, "tests": [{"name": "Order", "commands": listed}]}


def recorded(name, *selectors, value=""):
    """A command with its alternatives, as the IDE's recorder writes it."""
    kinds = [
        "xpath:innerText" if "contains(.," in each else "xpath:position" if "xpath=" in each else "css"
        for each in selectors
    ]
    return command(
        name, selectors[0], value, targets=[list(each) for each in zip(selectors, kinds, strict=True)]
    )


def slow_press(*selectors, at):
    """All three commands hold the point of release."""
    return [recorded(f"mouse{move}At", *selectors, value=at) for move in ("Down", "Move", "Up")]


def keys(*moves):
    return [{"type": "keyUp" if each[0] == "-" else "keyDown", "key": each[1:]} for each in moves]


def kinds(imported):
    return [step.kind for step in imported.flow.steps]
