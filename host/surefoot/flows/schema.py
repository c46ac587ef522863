"""The flow file's JSON Schema. `python -m surefoot.flows.schema` prints it."""

import json
from typing import Any

import msgspec

from surefoot.chains.chain import Chain
from surefoot.flows.flow import Flow
from surefoot.model.locator import Locator

_STRUCT_REF = "#/$defs/struct.{name}"


def flow_schema() -> dict[str, Any]:
    def linked(part: dict[str, Any]) -> dict[str, Any]:
        name = part.get("surefoot-struct")
        return {"$ref": _STRUCT_REF.format(name=name)} if name else part

    schema: dict[str, Any] = json.loads(json.dumps(Flow.model_json_schema()), object_hook=linked)
    _, structs = msgspec.json.schema_components([Chain, Locator], ref_template=_STRUCT_REF)
    schema["$defs"] |= {f"struct.{name}": definition for name, definition in structs.items()}
    schema["properties"]["$schema"] = {"type": "string"}
    schema["required"].insert(0, "version")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


if __name__ == "__main__":
    print(json.dumps(flow_schema(), indent=1))
