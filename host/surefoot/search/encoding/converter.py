"""The program that `converting` runs. Arguments: the weights, the model's config, the file to write."""

import json
import sys
from pathlib import Path

from surefoot.errors import InputError
from surefoot.files import write_atomically
from surefoot.search.encoding.bert import from_safetensors
from surefoot.search.encoding.converting import UNSUPPORTED, UNWRITABLE
from surefoot.search.encoding.dequantizing import with_exact_activations


def main(weights: Path, config: Path, converted: Path) -> int:
    try:
        if weights.suffix == ".safetensors":
            model = from_safetensors(weights, json.loads(config.read_bytes()))
        else:
            model = with_exact_activations(weights)
    except InputError as error:
        print(error, file=sys.stderr)
        return UNSUPPORTED
    try:
        write_atomically(converted, model.SerializeToString())
    except InputError as error:
        print(error, file=sys.stderr)
        return UNWRITABLE
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
