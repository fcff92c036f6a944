"""Makes what the product loads: the weights of model/*.onnx in the order that kernels.c reads them, and those kernels."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper
from safetensors.numpy import save_file

HERE = Path(__file__).parent
MODEL = HERE.parent / "model"
PANEL = 8


def in_whole_panels(values: np.ndarray) -> np.ndarray:
    return np.pad(values, [(0, -len(values) % PANEL)] + [(0, 0)] * (values.ndim - 1))


def layer(name: str, weights: np.ndarray, scales: np.ndarray | None, biases: np.ndarray) -> dict[str, np.ndarray]:
    """Weights go from [output, input, row, column] to [panel, row, column, input, output in the panel]."""
    panels = in_whole_panels(weights).reshape(-1, PANEL, *weights.shape[1:])
    return {
        f"{name}.weights": panels.transpose(0, 3, 4, 2, 1),
        f"{name}.scales": in_whole_panels(np.ones_like(biases) if scales is None else scales.ravel()),
        f"{name}.biases": in_whole_panels(biases),
    }


def packed(graph: onnx.GraphProto) -> dict[str, np.ndarray]:
    stored = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    tensors: dict[str, np.ndarray] = {}
    for node in graph.node:
        if node.op_type not in ("Conv", "MatMul"):
            continue
        # "/blocks.0/blocks.0.1/blocks.0.1.0/Conv" is the module blocks.0.1.0 of network.py.
        name, source = node.name.split("/")[-2], node.input[1]
        weights, scales = stored.get(f"{source}.bytes", stored.get(source)), stored.get(f"{source}.scales")
        if node.op_type == "MatMul":
            tensors |= layer(name, weights.T[:, :, None, None], scales, stored[f"{name}.bias"])
        elif len(node.input) == 2:
            tensors[f"{name}.weights"] = weights[:, 0, 0].T
        else:
            if name == "columns.0":
                # What the network flattens into channels is a kernel as tall as the stem's output.
                weights = weights.reshape(len(weights), len(tensors["stem.1.0.biases"]), -1, 1)
            tensors |= layer(name, weights, scales, stored[node.input[2]])
    return {name: np.ascontiguousarray(values) for name, values in tensors.items()}


if __name__ == "__main__":
    for size in ("quick", "careful"):
        save_file(packed(onnx.load(MODEL / f"{size}.onnx").graph), MODEL / f"{size}.safetensors")
    flags = ["--target=wasm32-freestanding", "-msimd128", "-O3", "-s", "-nostdlib", "-Wl,--no-entry"]
    output = ["-Wl,--export=__heap_base", "-o", MODEL / "kernels.wasm"]
    subprocess.run([sys.executable, "-m", "ziglang", "cc", *flags, *output, HERE / "kernels.c"], check=True)
