"""Writes the trained recognisers to training/work as ONNX, for quantise.py."""

from pathlib import Path

import torch
from network import SIZES, Recogniser

WORK = Path(__file__).parent / "work"


def export(name: str) -> None:
    saved = torch.load(WORK / f"{name}.pt", "cpu")
    height, width, step, classes = (saved["format"][key] for key in ("height", "width", "step", "classes"))
    network = Recogniser(SIZES[name], height, classes).eval()
    network.load_state_dict(saved["weights"])
    torch.onnx.export(
        network,
        (torch.zeros(1, 1, height, width), torch.ones(1, 1, 1, width // step)),
        WORK / f"{name}.onnx",
        input_names=["strips", "mask"],
        output_names=["logits"],
        dynamic_axes={"strips": {3: "columns"}, "mask": {3: "steps"}, "logits": {1: "outputs"}},
        dynamo=False,
    )


if __name__ == "__main__":
    for size in SIZES:
        export(size)
