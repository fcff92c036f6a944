"""Writes the trained recognisers to model/ as ONNX."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from network import SIZES, Recogniser
from onnx import TensorProto, helper, numpy_helper

HERE = Path(__file__).parent


def exported(name: str) -> onnx.ModelProto:
    saved = torch.load(HERE / "work" / f"{name}.pt", "cpu")
    height, width, step, classes = (saved["format"][key] for key in ("height", "width", "step", "classes"))
    network = Recogniser(SIZES[name], height, classes).eval()
    network.load_state_dict(saved["weights"])
    file = io.BytesIO()
    torch.onnx.export(
        network,
        (torch.zeros(1, 1, height, width), torch.ones(1, 1, 1, width // step)),
        file,
        input_names=["strips", "mask"],
        output_names=["logits"],
        dynamic_axes={"strips": {3: "columns"}, "mask": {3: "steps"}, "logits": {1: "outputs"}},
        dynamo=False,
    )
    return onnx.load_from_string(file.getvalue())


def store_as_bytes(graph: onnx.GraphProto) -> None:
    """A quarter of the size on disk. The runtime folds the weights back into floats as it loads them."""
    for initializer in list(graph.initializer):
        weights, name = numpy_helper.to_array(initializer), initializer.name
        if weights.ndim != 4 or weights.shape[1] == 1:
            continue
        scales = np.abs(weights).max(axis=(1, 2, 3), keepdims=True).clip(1e-12) / 127
        graph.initializer.remove(initializer)
        graph.initializer.append(numpy_helper.from_array(np.round(weights / scales).astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.floats", f"{name}.scales"], [name]))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.floats"], to=TensorProto.FLOAT))


if __name__ == "__main__":
    for size in SIZES:
        model = exported(size)
        store_as_bytes(model.graph)
        onnx.save(model, HERE.parent / "model" / f"{size}.onnx")
