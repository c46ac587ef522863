"""Writes a BERT encoder's safetensors as an ONNX graph."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from surefoot.errors import InputError

OPSET = 17
IR_VERSION = 8
# Added to the attention paid to padding.
IGNORED = -1e9
_SUPPORTED = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}


def from_safetensors(weights: Path, config: dict[str, Any]) -> ModelProto:
    for key, supported in _SUPPORTED.items():
        if config.get(key, supported) != supported:
            raise InputError(
                f'{weights} cannot be converted: its {key} is "{config[key]}", not "{supported}". '
                "Use an ONNX export of this model."
            )
    graph = _Graph(weights, config)
    states = graph.embeddings()
    padding = graph.padding()
    for layer in range(config["num_hidden_layers"]):
        states = graph.attend(states, padding, f"encoder.layer.{layer}.attention")
        states = graph.feed_forward(states, f"encoder.layer.{layer}")
    return graph.finished(states)


class _Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, weights: Path, config: dict[str, Any]) -> None:
        self._tensors = {name.removeprefix("bert."): each for name, each in load_file(weights).items()}
        self._config = config
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["texts", "tokens"])
            for name in ("input_ids", "attention_mask")
        ]
        self._model = helper.make_model(
            helper.make_graph([], "bert", inputs, []),
            opset_imports=[helper.make_opsetid("", OPSET)],
            ir_version=IR_VERSION,
        )

    def embeddings(self) -> str:
        words, places, kinds = (
            self._tensors[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        length = self._op("Shape", "input_ids", start=1)
        # A lone text is all of the first kind.
        placed = self._op("Slice", self._floats(places + kinds[0]), self._integers(0), length)
        looked_up = self._op("Gather", self._floats(words), "input_ids")
        return self._normalised(self._op("Add", looked_up, placed), "embeddings")

    def padding(self) -> str:
        real = self._op("Cast", "attention_mask", to=TensorProto.FLOAT)
        penalty = self._op("Mul", self._op("Sub", self._floats(1), real), self._floats(IGNORED))
        return self._op("Unsqueeze", penalty, self._integers(1, 2))

    def attend(self, states: str, padding: str, name: str) -> str:
        heads = self._config["num_attention_heads"]

        def by_head(part: str, *order: int) -> str:
            whole = self._dense(states, f"{name}.self.{part}")
            return self._op(
                "Transpose", self._op("Reshape", whole, self._integers(0, 0, heads, -1)), perm=order
            )

        scores = self._op("MatMul", by_head("query", 0, 2, 1, 3), by_head("key", 0, 2, 3, 1))
        scores = self._op("Div", scores, self._floats((self._config["hidden_size"] / heads) ** 0.5))
        shares = self._op("Softmax", self._op("Add", scores, padding))
        mixed = self._op("MatMul", shares, by_head("value", 0, 2, 1, 3))
        joined = self._op(
            "Reshape", self._op("Transpose", mixed, perm=(0, 2, 1, 3)), self._integers(0, 0, -1)
        )
        return self._added_to(states, joined, f"{name}.output")

    def feed_forward(self, states: str, name: str) -> str:
        wide = self._dense(states, f"{name}.intermediate.dense")
        gate = self._op("Add", self._op("Erf", self._op("Div", wide, self._floats(2**0.5))), self._floats(1))
        gelu = self._op("Mul", self._op("Mul", wide, gate), self._floats(0.5))
        return self._added_to(states, gelu, f"{name}.output")

    def finished(self, states: str) -> ModelProto:
        shape = ["texts", "tokens", self._config["hidden_size"]]
        self._model.graph.output.append(helper.make_tensor_value_info(states, TensorProto.FLOAT, shape))
        return self._model

    def _added_to(self, states: str, change: str, name: str) -> str:
        return self._normalised(self._op("Add", self._dense(change, f"{name}.dense"), states), name)

    def _dense(self, states: str, name: str) -> str:
        product = self._op("MatMul", states, self._floats(self._tensors[f"{name}.weight"].T))
        return self._op("Add", product, self._floats(self._tensors[f"{name}.bias"]))

    def _normalised(self, states: str, name: str) -> str:
        scale, bias = (self._floats(self._tensors[f"{name}.LayerNorm.{part}"]) for part in ("weight", "bias"))
        epsilon = self._config.get("layer_norm_eps", 1e-12)
        return self._op("LayerNormalization", states, scale, bias, epsilon=epsilon)

    def _op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{kind}{len(self._model.graph.node)}"
        self._model.graph.node.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def _floats(self, values: Any) -> str:
        return self._constant(np.asarray(values, np.float32))

    def _integers(self, *values: int) -> str:
        return self._constant(np.array(values, np.int64))

    def _constant(self, values: Any) -> str:
        name = f"constant{len(self._model.graph.initializer)}"
        self._model.graph.initializer.append(numpy_helper.from_array(values, name))
        return name
