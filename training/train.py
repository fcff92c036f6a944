"""Trains one recogniser on the shards in training/work. Run it again to resume from its last checkpoint."""

import argparse
import json
import time
from pathlib import Path

import torch
import torch.nn.functional as F
from muon import HAS_BFLOAT16, Muon
from network import SIZES, Recogniser
from torch import Tensor

WORK = Path(__file__).parent / "work"
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
CHECKPOINT_EVERY = 500


class Rows:
    """The rows that samples.ts packs, held on the device."""

    def __init__(self, pattern: str) -> None:
        self.format = json.loads((WORK / "shards" / "format.json").read_text())
        height, width = self.format["height"], self.format["width"]
        self.parts = [height * width, width // self.format["step"], self.format["labelLength"]]
        files = sorted((WORK / "shards").glob(pattern))
        shards = [torch.from_file(str(file), size=file.stat().st_size, dtype=torch.uint8).to(DEVICE) for file in files]
        self.rows = torch.cat(shards).view(-1, sum(self.parts))

    def sample(self, count: int) -> Tensor:
        return self.rows[torch.randint(len(self.rows), (count,), device=DEVICE)]

    def unpack(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pixels, mask, labels = rows.split(self.parts, dim=1)
        strips = pixels.reshape(len(rows), 1, self.format["height"], -1) / 100 - 1
        return strips, mask.reshape(len(rows), 1, 1, -1), labels.long()


def loss_of(network: Recogniser, strips: Tensor, mask: Tensor, labels: Tensor) -> Tensor:
    lengths = (labels > 0).sum(1).tolist()
    with torch.autocast(DEVICE, torch.bfloat16, enabled=HAS_BFLOAT16):
        logits = network(strips, mask)
    scores = logits.float().log_softmax(2).transpose(0, 1)
    total = F.ctc_loss(scores, labels, [len(scores)] * len(labels), lengths, reduction="sum", zero_infinity=True)
    return total / sum(lengths)


def optimisers_for(network: Recogniser, rate: float) -> list[torch.optim.Optimizer]:
    def is_inner_matrix(name: str, weight: Tensor) -> bool:
        return weight.ndim == 4 and weight.shape[1] > 1 and not name.startswith("classify")

    named = list(network.named_parameters())
    return [
        Muon([weight for name, weight in named if is_inner_matrix(name, weight)], rate, weight_decay=0.05),
        torch.optim.AdamW(
            [weight for name, weight in named if not is_inner_matrix(name, weight)], rate, weight_decay=0.01, fused=True
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SIZES)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--stop-at", type=int, help="a checkpoint's step, to pause there")
    parser.add_argument("--batch", type=int, default=32)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--captured", type=int, default=3, help="rows of each batch to take from captured screens")
    options = parser.parse_args()

    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    drawn = Rows("drawn-*.rows")
    sources = [(drawn, options.batch - options.captured)]
    if options.captured:
        sources.append((Rows("captured-*.rows"), options.captured))
    network = Recogniser(SIZES[options.name], drawn.format["height"], drawn.format["classes"])
    network.to(DEVICE, memory_format=torch.channels_last)
    optimisers = optimisers_for(network, options.rate)

    path, first = WORK / f"{options.name}.pt", 0
    if path.exists():
        saved = torch.load(path, DEVICE)
        network.load_state_dict(saved["weights"])
        for optimiser, state in zip(optimisers, saved["optimisers"]):
            optimiser.load_state_dict(state)
        first = saved["step"]

    started, losses = time.time(), []
    for step in range(first + 1, (options.stop_at or options.steps) + 1):
        if step % CHECKPOINT_EVERY == 1:
            torch.manual_seed(step)
        rate = options.rate * min(step / 200, 1.001 - step / options.steps)
        loss = loss_of(network, *drawn.unpack(torch.cat([rows.sample(count) for rows, count in sources])))
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate
            optimiser.step()
        losses.append(loss.detach())
        if step % CHECKPOINT_EVERY == 0 or step == options.steps:
            states = [optimiser.state_dict() for optimiser in optimisers]
            checkpoint = {"weights": network.state_dict(), "optimisers": states, "step": step, "format": drawn.format}
            torch.save(checkpoint, path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
            print(f"{options.name} {step}: loss {torch.stack(losses).mean():.4f}, {time.time() - started:.0f} s", flush=True)
            losses.clear()


if __name__ == "__main__":
    main()
