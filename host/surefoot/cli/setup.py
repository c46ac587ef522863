"""The commands that set Surefoot up and try it out: install, doctor, demo and pack."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from surefoot import folders
from surefoot.cli.terminal import out, plain, say
from surefoot.errors import InputError

if TYPE_CHECKING:
    from surefoot.demo import Shop
    from surefoot.installing.doctor import Diagnosis

UserDataDir = Annotated[
    Path | None,
    typer.Option(metavar="DIR", file_okay=False, help="Only the browser profile in this folder."),
]

_STATUS_STYLES = {"ok": "green", "warning": "yellow", "failed": "bold red"}


def install(
    uninstall: Annotated[bool, typer.Option("--uninstall", help="Remove the registration.")] = False,
    user_data_dir: UserDataDir = None,
    extension_ids: Annotated[
        list[str] | None,
        typer.Option(
            "--extension-id", metavar="ID", help="Also allow this copy of the extension. Repeatable."
        ),
    ] = None,
) -> None:
    """Register the host with Chrome, Chromium, Edge and Brave."""
    from surefoot.installing import registration

    places = registration.places(user_data_dir and user_data_dir.expanduser())
    if uninstall and extension_ids:
        raise InputError("--uninstall removes the host for every extension. Leave out --extension-id.")
    if uninstall:
        removed = registration.unregister(places)
        for place in removed:
            say(f"Removed the host for {place.browser}: {place.registry_key or place.manifest}")
        if not removed:
            say("The host was not registered.")
        return
    registration.register(places, extension_ids or ())
    for place in places:
        say(f"Registered the host for {place.browser}: {place.registry_key or place.manifest}")
    if ids := dict.fromkeys(each for place in places for each in registration.other_ids(place)):
        say(f"Besides Surefoot's own extension id, it allows {', '.join(ids)}.")
    if extension_ids:
        return
    say("To use your own browser, open chrome://extensions, turn on Developer mode and Load unpacked:")
    say(f"  {folders.extension()}")


def doctor(user_data_dir: UserDataDir = None) -> None:
    """Check the installation, and name each fix. It tries the browser, the host and a round trip."""
    from surefoot.installing.doctor import examine

    report(examine(user_data_dir and user_data_dir.expanduser()))


def demo(
    port: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, max=65534, help="The old shop's port; the redesign takes the next. 0: any."
        ),
    ] = 0,
) -> None:
    """Serve the demo shop, before and after its redesign."""
    from surefoot.demo import serve_shop

    with suppress(KeyboardInterrupt), serve_shop(port) as shop:
        say_where(shop)
        say("Press Ctrl-C to stop.")
        while True:
            time.sleep(60)


def pack(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write it.")] = Path(
        "surefoot-extension.zip"
    ),
) -> None:
    """Write the extension, with its icons, as a zip."""
    from surefoot.files import write_atomically
    from surefoot.installing.packing import extension_zip

    write_atomically(output, extension_zip())
    say(f"Wrote {output}. Upload it to a store, or unzip it and choose Load unpacked at chrome://extensions.")
    say("It gets an id of its own there. Allow that with `surefoot install --extension-id ID`.")


def report(diagnoses: "Iterable[Diagnosis]") -> None:
    """Prints each diagnosis as it comes, and exits with 1 after the last if any failed."""
    failed = False
    for found in diagnoses:
        status = (f"{found.status:<8}", _STATUS_STYLES[found.status])
        out.print(Text.assemble(status, (f"{found.subject}: ", "bold"), plain(found.detail)), soft_wrap=True)
        if found.fix:
            say(f"{'':<8}{found.fix}")
        failed |= found.status == "failed"
    if failed:
        raise typer.Exit(1)


def say_where(shop: "Shop") -> None:
    say(f"Demo shop before the redesign: {shop.before_url}")
    say(f"Demo shop after the redesign:  {shop.after_url}")
