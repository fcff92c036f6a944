"""Usage: paddle.py tiny|small. Reads the image at each path on stdin with PP-OCRv6, and answers with a JSON line."""

import json
import sys
import time
from pathlib import Path

from faster_paddle import OcrEngine

engine = OcrEngine(model_size=sys.argv[1])
for path in sys.stdin:
    image = Path(path.rstrip("\n")).read_bytes()
    start = time.perf_counter()
    found = engine.ocr(image)["bounds"].values()
    ms = 1000 * (time.perf_counter() - start)
    lines = []
    for line in found:
        (left, top), (right, bottom) = line["topLeftCoord"], line["bottomRightCoord"]
        lines.append({"text": line["text"], "box": [left, top, right - left, bottom - top]})
    print(json.dumps({"ms": ms, "lines": lines}), flush=True)
