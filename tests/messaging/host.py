"""The host as Chrome sees it: a process, and frames on its pipes."""

import json
import struct

from surefoot.messaging.framing import read_frame

SAVE_BUTTON = {
    "element": {
        "facts": [
            {"query": {"by": "role", "role": "button", "name": "Save"}, "count": 1},
            {"query": {"by": "markup", "id": "save"}, "count": 1},
        ],
        "fingerprint": {"element": {"tag": "button", "role": "button", "name": "Save"}},
    }
}
BY_ID = {"target": {"by": "markup", "id": "save"}}


class Host:
    def __init__(self, process):
        self.process = process

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_bytes(self, payload):
        self.write(struct.pack("=I", len(payload)) + payload)

    def send(self, type, id=1, **fields):
        self.send_bytes(json.dumps({"id": id, "type": type, **fields}).encode())

    def receive(self):
        return json.loads(read_frame(self.process.stdout))

    def ask(self, type, **fields):
        self.send(type, **fields)
        return self.receive()

    def answer_call(self, result):
        call = self.receive()
        self.send("return", call["id"], json=json.dumps(result))
        return call

    def still_answers(self):
        return self.ask("hello", id=99, protocol=1)["type"] == "result"

    def finish(self):
        """Closes its input. Returns the exit code and what else it wrote to stdout and stderr."""
        output, errors = self.process.communicate()
        return self.process.returncode, output, errors
