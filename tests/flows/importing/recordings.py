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
