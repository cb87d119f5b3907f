"""Tokens a second for each local model, beside PyTorch on the same inputs and threads, one input at a time.

Usage: python bench/inference.py FOLDER   (after "mvn test-compile"; FOLDER holds SciFact's corpus.jsonl)
The share of the peak counts the encoder's matrix products, against the best large float product seen here.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
import transformers
from common import LAUNCHER, read_rows
from torch_peer import Peer

INPUTS = 24
OPERATIONS_A_TOKEN = {"reranker": 2 * 10.6e6, "reader": 2 * 85e6, "entailment": 2 * 85e6}
Model = Callable[[str, str], int]


def peak() -> float:
    square, best = np.ones((3000, 3000), np.float32), 0.0
    for _ in range(4):
        started = time.perf_counter()
        np.matmul(square, square)
        best = max(best, 2 * 3000**3 / (time.perf_counter() - started))
    return best


def torch_models(query: str) -> dict[str, Model]:
    """Each runs one input, and returns its length in tokens."""
    names = ("cross-encoder/ms-marco-MiniLM-L6-v2", "google/flan-t5-base")
    words, pieces = (transformers.AutoTokenizer.from_pretrained(name) for name in names)
    reranker = transformers.AutoModelForSequenceClassification.from_pretrained(names[0]).eval()
    reader, entailment = transformers.AutoModelForSeq2SeqLM.from_pretrained(names[1]).eval(), Peer()

    def run(model: Callable[..., object], inputs: dict[str, np.ndarray], **more: object) -> int:
        with torch.inference_mode():
            model(**inputs, **more)
        return int(inputs["input_ids"].shape[1])

    def read(claim: str, text: str) -> int:
        options = "OPTIONS: - Yes - It's impossible to say - No"
        prompt = f'{text} Based on the paragraph above can we conclude that "{claim}"? {options}'
        return run(reader, pieces(prompt, return_tensors="pt"), decoder_input_ids=torch.tensor([[0]]))

    return {
        "reranker": lambda _, text: run(reranker, words(query, text, return_tensors="pt")),
        "reader": read,
        "entailment": lambda claim, text: run(entailment.model, entailment.tokenizer(text, claim, return_tensors="pt")),
    }


def ours(pairs: list[tuple[str, str]], quantized: bool) -> dict[str, float]:
    target = LAUNCHER.parent / "target"
    path = os.pathsep.join([str(target / "test-classes"), str(target / "classes"), (target / "classpath").read_text()])
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write("".join(f"{claim}\t{text}\n" for claim, text in pairs))
        file.flush()
        command = ["java", "-cp", path, "dev.plumbline.models.onnx.InferenceTimer", file.name, str(quantized)]
        seconds: dict[str, float] = json.loads(subprocess.check_output(command).splitlines()[-1])
        return seconds


def main() -> None:
    rows = read_rows(Path(sys.argv[1]) / "corpus.jsonl")[: INPUTS + 2]
    pairs = [(row["title"], " ".join(row["text"].split()[:80])) for row in rows]
    exact, quantized, best = ours(pairs, False), ours(pairs, True), peak()
    print(f"Peak: {best / 1e9:.0f} GFLOP/s on {os.cpu_count()} threads")
    for name, model in torch_models(pairs[0][0]).items():
        model(*pairs[0])
        started = time.perf_counter()
        tokens = sum(model(*pair) for pair in pairs[2:])
        theirs = tokens / (time.perf_counter() - started)
        floats, shipped = tokens / exact[name], tokens / quantized[name]
        share = floats * OPERATIONS_A_TOKEN[name] / best
        print(f"{name}: PyTorch {theirs:.0f}, in floats {floats:.0f} ({share:.0%} of peak), shipped {shipped:.0f}")


if __name__ == "__main__":
    main()
