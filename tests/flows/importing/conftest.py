import json

import pytest

from surefoot.flows.importing import import_recording


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("importing") / "recording.json"

    def first_flow(recording):
        path.write_text(json.dumps(recording))
        return import_recording(path)[0]

    return first_flow
