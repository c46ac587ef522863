"""Makes a dynamically quantised model give a text the same vector in any batch.

Such a model rounds its activations to 256 steps over the range of the whole batch. With the default
model that moved similarities by up to 0.07, so a ranking would depend on what was already cached.
Here the stored weights stay 8-bit, and the products are taken in floating point.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper


def with_exact_activations(weights: Path) -> ModelProto:
    model = onnx.load(weights)
    unrounded = {
        node.output[0]: node.input[0] for node in model.graph.node if node.op_type == "DynamicQuantizeLinear"
    }
    # Rounded values with any other use have to stay.
    for node in model.graph.node:
        for name in node.input[1:] if node.op_type == "MatMulInteger" else node.input:
            unrounded.pop(name, None)
    nodes: list[NodeProto] = []
    for node in model.graph.node:
        if node.output[0] in unrounded:
            scale = numpy_helper.from_array(np.array(1, np.float32))
            nodes.append(helper.make_node("Constant", [], [node.output[1]], value=scale))
        elif node.op_type == "MatMulInteger" and node.input[0] in unrounded:
            nodes += _float_product(node, unrounded[node.input[0]])
        else:
            nodes.append(node)
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    del model.graph.value_info[:]  # They describe the integers.
    return model


def _float_product(node: NodeProto, activations: str) -> list[NodeProto]:
    _, weights, _, zero_point = node.input
    (product,) = node.output
    return [
        helper.make_node("Cast", [weights], [f"{product}.weights"], to=TensorProto.FLOAT),
        helper.make_node("Cast", [zero_point], [f"{product}.zero"], to=TensorProto.FLOAT),
        helper.make_node("Sub", [f"{product}.weights", f"{product}.zero"], [f"{product}.centred"]),
        helper.make_node("MatMul", [activations, f"{product}.centred"], [product]),
    ]
