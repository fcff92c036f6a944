"""Writes the exported recognisers to model/ with 8-bit products, which WASM computes twice as fast as float ones."""

import json
from pathlib import Path

import numpy as np
import onnx
from onnx import NodeProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator

HERE = Path(__file__).parent
WORK = HERE / "work"
SAMPLE_SHARDS = (0, 1)
SAMPLE_ROWS = 256
# At either end of a range. Giving up the rarest values leaves finer steps for the rest.
CLIPPED_PERCENT = 0.001
RUNTIME_DOMAIN = "com.microsoft"


def sample_inputs() -> dict[str, np.ndarray]:
    """Rows as samples.ts packs them."""
    row = json.loads((WORK / "shards" / "format.json").read_text())
    mask_at = row["height"] * row["width"]
    labels_at = mask_at + row["width"] // row["step"]
    shards = np.concatenate([np.fromfile(WORK / "shards" / f"drawn-{n:05}.rows", np.uint8) for n in SAMPLE_SHARDS])
    rows = np.random.default_rng(0).permutation(shards.reshape(-1, labels_at + row["labelLength"]))[:SAMPLE_ROWS]
    pixels, mask, _ = np.split(rows.astype(np.float32), [mask_at, labels_at], axis=1)
    return {
        "strips": pixels.reshape(SAMPLE_ROWS, 1, row["height"], -1) / 100 - 1,
        "mask": mask.reshape(SAMPLE_ROWS, 1, 1, -1),
    }


def scale_and_zero(values: np.ndarray) -> tuple[np.float32, np.uint8]:
    low, high = np.percentile(values, [CLIPPED_PERCENT, 100 - CLIPPED_PERCENT])
    low = min(low, 0)
    scale = (high - low) / 255
    return np.float32(scale), np.uint8(round(-low / scale))


def as_bytes(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """With a scale for each output channel, which is the first axis."""
    scales = np.abs(weights).max(axis=tuple(range(1, weights.ndim)), keepdims=True).clip(1e-12) / 127
    return np.round(weights / scales).astype(np.int8), scales.ravel()


class Quantiser:
    """The runtime's own quantiser gains nothing here: its layers round each output back to a byte, without SIMD."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self.model = model
        self.constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
        self.sampled = ReferenceEvaluator(model).run(None, sample_inputs(), intermediate=True)
        self.nodes: list[NodeProto] = []

    def quantised(self) -> onnx.ModelProto:
        graph = self.model.graph
        *layers, classify, add_bias = graph.node
        for node in layers:
            weights = self.constants[node.input[1]] if node.op_type == "Conv" else None
            # Layers with one input channel to each output cost little, and would lose most.
            if weights is None or weights.shape[1] == 1:
                self.nodes.append(node)
                continue
            if weights.shape[2:] == (1, 1):
                self.add_pointwise(node, weights[:, :, 0, 0])
            else:
                self.add_stem_layer(node, weights)
            self.nodes[-1].output[0] = node.output[0]
        features, matrix = classify.input
        self.add_product(features, self.constants[matrix].T, add_bias.input[0])
        self.nodes[-1].output[0] = add_bias.output[0]

        used = {name for node in self.nodes for name in node.input}
        constants = [numpy_helper.from_array(value, name) for name, value in self.constants.items() if name in used]
        return helper.make_model(
            helper.make_graph(self.nodes, graph.name, graph.input, graph.output, constants),
            opset_imports=[*self.model.opset_import, helper.make_opsetid(RUNTIME_DOMAIN, 1)],
            ir_version=self.model.ir_version,
        )

    def add_pointwise(self, convolution: NodeProto, weights: np.ndarray) -> None:
        features, _, bias = convolution.input
        self.add("Transpose", self.add_product(features, weights, bias, order=[0, 2, 3, 1]), perm=[0, 3, 1, 2])

    def add_product(self, features: str, weights: np.ndarray, bias: str, order: list[int] | None = None) -> str:
        """`order` puts the channels last."""
        scale, zero = scale_and_zero(self.sampled[features])
        inputs = self.add("QuantizeLinear", features, scale, zero)
        if order:
            inputs = self.add("Transpose", inputs, perm=order)
        matrix, scales = as_bytes(weights)
        return self.add("MatMulIntegerToFloat", inputs, matrix.T, scale, scales, zero, "", bias, domain=RUNTIME_DOMAIN)

    def add_stem_layer(self, convolution: NodeProto, weights: np.ndarray) -> None:
        features, _, bias = convolution.input
        scale, zero = scale_and_zero(self.sampled[features])
        # A ReLU follows.
        output_range = scale_and_zero(self.sampled[convolution.output[0]].clip(0))
        kernels, scales = as_bytes(weights)
        offsets = np.round(self.constants[bias] / scales / scale).astype(np.int32)
        geometry = {attribute.name: helper.get_attribute_value(attribute) for attribute in convolution.attribute}
        inputs = self.add("QuantizeLinear", features, scale, zero)
        operands = (inputs, scale, zero, kernels, scales, np.int8(0), *output_range, offsets)
        self.add("DequantizeLinear", self.add("QLinearConv", *operands, **geometry), *output_range)

    def add(self, operator: str, *inputs: str | np.ndarray | np.generic, **attributes: object) -> str:
        names = [each if isinstance(each, str) else self.add_constant(each) for each in inputs]
        output = f"value.{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def add_constant(self, value: np.ndarray | np.generic) -> str:
        name = f"constant.{len(self.constants)}"
        self.constants[name] = np.asarray(value)
        return name


if __name__ == "__main__":
    for exported in sorted(WORK.glob("*.onnx")):
        onnx.save(Quantiser(onnx.load(exported)).quantised(), HERE.parent / "model" / exported.name)
