"""Writes a transformer as an ONNX graph with 8-bit weights.

A graph takes `ids` (texts, pieces), `padding` (texts, pieces), which is 0 or very negative, and
`targets` (texts, targets, pieces), whose rows average a target's pieces. It gives `vectors`
(texts, targets, size).
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from wsddb.arrays import Floats
from wsddb.encoders.neural.transformer import Affine, Layer, Transformer

HEADWORD_LAYER = 9
LARGEST_WEIGHT = 64  # Past this, sums overflow on x86 processors that lack VNNI.
_RUNTIME_OPERATORS = {"MatMulIntegerToFloat", "MultiHeadAttention", "Gelu"}


class Graph:
    """Collects nodes. A value is known by its name."""

    def __init__(self, model: Transformer) -> None:
        self.model = model
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        length = self.op("Shape", "ids", start=1)
        square = self.op("Concat", length, length, axis=0)
        self.position_bias = self.op("Slice", model.position_bias[None], [0, 0], square, [2, 3])
        self.padding = self.op("Unsqueeze", "padding", [1, 2])
        self.bias = self.op("Add", self.position_bias, self.padding)
        pieces = self.op("Gather", model.pieces.astype(np.float16), "ids")
        positions = self.op("Slice", model.positions, [0], length)
        summed = self.op("Add", self.op("Cast", pieces, to=TensorProto.FLOAT), positions)
        self.embedded = self.norm(summed, model.norm)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"v{len(self.nodes)}"
        domain = "com.microsoft" if kind in _RUNTIME_OPERATORS else None
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def constant(self, value: Any) -> str:
        kind = {float: np.float32, list: np.int64}.get(type(value))
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value, kind), name))
        return name

    def norm(self, x: str, weights: Affine) -> str:
        return self.op("LayerNormalization", x, *weights, epsilon=self.model.epsilon)

    def unit(self, x: str) -> str:
        return self.op("LpNormalization", x, axis=-1)

    def linear(self, x: str, *parts: Affine, after_gelu: bool = False) -> list[str]:
        """`x` through each of `parts`, in 8 bits.

        Every piece has its own scale, so that a vector never depends on the rest of its batch.
        """
        if after_gelu:  # GELU is never below -0.17, so most of the range can go to the positives.
            zero, peak = 15, self.op("Max", self.op("ReduceMax", x, axes=[-1]), 2.72)
        else:
            zero, peak = 128, self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        step, origin = 1 / (255 - zero), np.uint8(zero)
        scaled = self.op("Mul", x, self.op("Reciprocal", peak))
        small = self.op("QuantizeLinear", scaled, step, origin)
        results = []
        for weight, bias in parts:
            scales = np.maximum(np.abs(weight).max(axis=1), 1e-8) / np.float32(LARGEST_WEIGHT)
            rounded = np.rint(weight.T / scales).astype(np.int8)
            product = self.op("MatMulIntegerToFloat", small, rounded, step, scales, origin)
            results.append(self.op("Add", self.op("Mul", product, peak), bias))
        return results

    def layer(self, weights: Layer, hidden: str, targets_only: bool = False) -> str:
        asking, bias = hidden, self.bias
        if targets_only:
            asking = self.op("MatMul", "targets", hidden)
            rows = self.op("MatMul", self.op("Unsqueeze", "targets", [1]), self.position_bias)
            bias = self.op("Add", rows, self.padding)
            [query] = self.linear(asking, weights["query"])
            key, value = self.linear(hidden, weights["key"], weights["value"])
        else:
            query, key, value = self.linear(
                hidden, *(weights[p] for p in ("query", "key", "value"))
            )
        heads = len(self.model.position_bias)
        seen = self.op("MultiHeadAttention", query, key, value, "", "", bias, num_heads=heads)
        [mixed] = self.linear(seen, weights["mix"])
        x = self.norm(self.op("Add", mixed, asking), weights["first_norm"])
        [wide] = self.linear(x, weights["expand"])
        [narrow] = self.linear(self.op("Gelu", wide), weights["shrink"], after_gelu=True)
        return self.norm(self.op("Add", narrow, x), weights["second_norm"])

    def save(self, vectors: str, size: int, path: Path) -> None:
        value = helper.make_tensor_value_info
        graph = helper.make_graph(
            [*self.nodes, helper.make_node("Identity", [vectors], ["vectors"])],
            path.stem,
            [
                value("ids", TensorProto.INT64, ["texts", "pieces"]),
                value("padding", TensorProto.FLOAT, ["texts", "pieces"]),
                value("targets", TensorProto.FLOAT, ["texts", "targets", "pieces"]),
            ],
            [value("vectors", TensorProto.FLOAT, ["texts", "targets", size])],
            self.constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        # Weights in a file of their own are mapped into memory, which starts faster.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")


def write_uses(
    model: Transformer, layers: list[Layer], projection: Affine | None, path: Path
) -> None:
    """The graph for uses. Its last layer is computed for the targets alone."""
    graph = Graph(model)
    hidden = graph.embedded
    for layer in layers:
        hidden = graph.layer(layer, hidden, targets_only=layer is layers[-1])
    if projection:
        hidden = graph.op("Add", graph.op("MatMul", hidden, projection[0].T), projection[1])
    graph.save(graph.unit(hidden), len(projection[1] if projection else model.norm[1]), path)


def write_definitions(model: Transformer, trained: Mapping[str, Floats], path: Path) -> None:
    """The graph for definitions, whose target is the headword: the base model, then our head."""
    graph = Graph(model)
    op, states = graph.op, [graph.embedded]
    for layer in model.layers:
        states.append(graph.layer(layer, states[-1]))
    present = op("Unsqueeze", op("Exp", "padding"), [1])
    whole = graph.unit(op("MatMul", present, states[-1]))
    word = graph.unit(op("MatMul", "targets", states[HEADWORD_LAYER]))
    centred = op("Sub", op("Concat", whole, word, axis=2), trained["definitions.centre"])
    x = op("Mul", centred, model.pieces.shape[1] ** 0.5)

    def through(value: str, name: str) -> str:
        return op("MatMul", value, trained[f"definitions.{name}.weight"].T)

    inner = op("Gelu", op("Add", through(x, "expand"), trained["definitions.expand.bias"]))
    vectors = graph.unit(op("Add", through(x, "direct"), through(inner, "shrink")))
    graph.save(vectors, len(trained["project.bias"]), path)
