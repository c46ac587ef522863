"""Ties a trace to the project here, though it may have been recorded on another machine."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from msgspec import Struct

from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.healing.source_locations import SourceLocations
from surefoot.healing.store import FOLDER, Origin, file_for
from surefoot.source.scripts.walking import scripts_in
from surefoot.traces.events import StackFrame
from surefoot.traces.page import TracedPages
from surefoot.traces.trace import Trace

RUNNER = "traces"
_LIBRARIES = {"node_modules", "site-packages", "dist-packages", ".."}
_PLACE = re.compile(r"(.+?):\d+ › (.*)", re.DOTALL)

Stack = tuple[tuple[str, int], ...]


class TracedTest(Struct, frozen=True):
    module: str
    """Its file, from the project's root. Empty if the trace does not show it."""
    name: str
    """With the groups that it is in."""
    file: Path
    """In the store."""

    @property
    def label(self) -> str:
        return f"{self.module} › {self.name}" if self.module else self.name

    @property
    def origin(self) -> Origin:
        return Origin(RUNNER, self.module)


class Project:
    def __init__(self, folder: Path) -> None:
        self.root = next((each for each in (folder, *folder.parents) if (each / FOLDER).is_dir()), folder)
        self._file, self._text = cache(self._find_file), cache(self._read)

    @cached_property
    def modules(self) -> list[str]:
        return [each.relative_to(self.root).as_posix() for each in scripts_in(self.root, [])]

    @cached_property
    def locations(self) -> SourceLocations:
        return SourceLocations(self.root, self.modules)

    def stack(self, frames: list[StackFrame]) -> Stack:
        """The project's own files and their lines."""
        return tuple((file, each.line) for each in frames if (file := self._file(each.file)))

    def without_typed(self, pages: TracedPages, text: str, files: Sequence[str]) -> str:
        """What the test's own source spells out does not come from the trace, and stays."""
        return pages.without_typed(text, but=lambda typed: any(typed in self._text(each) for each in files))

    def test_of(self, pages: TracedPages) -> TracedTest:
        module, name, identity = self._names_of(pages.trace)
        name = self.without_typed(pages, name, [module])
        file = file_for(self.root, PurePosixPath(module or RUNNER), name.rpartition(" › ")[2], identity)
        return TracedTest(module, name, file)

    def _names_of(self, trace: Trace) -> tuple[str, str, str]:
        """Its file, its name, and what tells it from other tests, which is no line number.

        Playwright's runner names the file from its test folder, so the stacks tell where that is.
        """
        frames = [each for call in trace.calls for each in reversed(call.stack) if self._file(each.file)]
        if place := _PLACE.fullmatch(trace.title):
            named = place[1].replace("\\", "/")
            files = (self._file(each.file) for each in frames)
            module = next((each for each in files if f"/{each}".endswith(f"/{named}")), self._file(named))
            return module, place[2], f"{named} {place[2]} {trace.snapshots.first_viewport}"
        tests = [each for each in frames if each.function.lower().startswith("test")] or frames[::-1]
        module, function = (self._file(tests[0].file), tests[0].function) if tests else ("", "")
        path = trace.archive.path.absolute()
        # Without a title, only the file's name tells one function's parameters apart.
        title = trace.title or (path.parent.name if path.stem == "trace" else path.stem)
        return module, function or title, f"{function} {title}"

    def _read(self, file: str) -> str:
        with suppress(InputError):
            return read_text(self.root / file)
        return ""

    def _find_file(self, recorded: str) -> str:
        """The longest end of the path that is a file here."""
        parts = [each for each in re.split(r"[\\/]", recorded) if each and ":" not in each]
        if _LIBRARIES.isdisjoint(parts):
            for start in range(len(parts)):
                if os.path.isfile(self.root.joinpath(*parts[start:])):  # noqa: PTH113 - It never raises.
                    return "/".join(parts[start:])
        return ""
