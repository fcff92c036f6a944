"""The two recognisers: one design at two sizes."""

from dataclasses import dataclass

from torch import Tensor, nn


@dataclass(frozen=True)
class Size:
    stem: int
    deep_stem: bool
    channels: int
    hidden: int
    blocks: int
    head: int


SIZES = {
    "quick": Size(stem=16, deep_stem=False, channels=96, hidden=160, blocks=5, head=48),
    "careful": Size(stem=24, deep_stem=True, channels=160, hidden=320, blocks=8, head=96),
}


def normalised(inputs: int, outputs: int, kernel: int = 1, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=min(1, kernel - 1), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def block(size: Size) -> nn.Sequential:
    """Mixes along the line channel by channel, then across channels: WASM runs the first nearly for free."""
    return nn.Sequential(
        nn.Conv2d(size.channels, size.channels, (1, 5), padding=(0, 2), groups=size.channels, bias=False),
        normalised(size.channels, size.hidden),
        nn.Conv2d(size.hidden, size.channels, 1),
    )


class Recogniser(nn.Module):
    """Strips [batch, 1, height, width] and a mask [batch, 1, 1, width / 4] to logits [batch, width / 2, classes]."""

    def __init__(self, size: Size, height: int, classes: int) -> None:
        super().__init__()
        wide = 2 * size.stem
        deeper = [normalised(wide, wide, 3)] if size.deep_stem else []
        self.stem = nn.Sequential(normalised(1, size.stem, 4, 2), normalised(size.stem, wide, 4, 2), *deeper)
        self.columns = normalised(wide * height // 4, size.channels)
        self.blocks = nn.ModuleList(block(size) for _ in range(size.blocks))
        # A step is four columns, which can hold two narrow letters, so each step gives two outputs.
        self.halves = normalised(size.channels, 2 * size.head)
        self.classify = nn.Linear(size.head, classes)

    def forward(self, strips: Tensor, mask: Tensor) -> Tensor:
        features = self.columns(self.stem(strips).flatten(1, 2).unsqueeze(2))
        for mix in self.blocks:
            features = features + mix(features * mask)
        halves = self.halves(features * mask).permute(0, 2, 3, 1)
        return self.classify(halves.reshape(strips.shape[0], -1, self.classify.in_features))
