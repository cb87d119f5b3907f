"""Tokens a second for each local model, beside PyTorch on the same inputs and all cores.

Usage: python bench/inference.py FOLDER   (after "mvn test-compile"; FOLDER holds SciFact's corpus.jsonl)
PyTorch gets its inputs sorted by length, and the best of several batch sizes counts. Both sides run in floats and on
8-bit integers. The share of the peak counts the encoder's matrix products in floats, against the best large float
product seen here.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from common import LAUNCHER, read_rows

WARM_UP = 2
INPUTS = 24
BATCHES = (1, 8, 24)
Pair = tuple[str, str]


@dataclass
class Model:
    name: str
    loader: str
    encoder_weights: float


MODELS = {
    "reranker": Model("cross-encoder/ms-marco-MiniLM-L6-v2", "AutoModelForSequenceClassification", 10.6e6),
    "entailment": Model("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "AutoModelForSequenceClassification", 85e6),
    "reader": Model("google/flan-t5-base", "AutoModelForSeq2SeqLM", 85e6),
}


def peak() -> float:
    """Which library is fastest depends on the processor, so NumPy's BLAS and oneDNN both get a turn."""
    square, best = np.ones((3000, 3000), np.float32), 0.0
    packed = torch.from_numpy(square).to_mkldnn()
    for multiply, matrix in [(np.matmul, square), (torch.nn.functional.linear, packed)] * 4:
        started = time.perf_counter()
        multiply(matrix, matrix)
        best = max(best, 2 * 3000**3 / (time.perf_counter() - started))
    return best


def inputs(role: str, pairs: list[Pair]) -> list[str] | list[Pair]:
    """As Plumbline words them. The reranker has one query for all texts."""
    if role == "reader":
        options = "OPTIONS: - Yes - It's impossible to say - No"
        return [
            f'{text} Based on the paragraph above can we conclude that "{claim}"? {options}' for claim, text in pairs
        ]
    return [(text, claim) if role == "entailment" else (pairs[0][0], text) for claim, text in pairs]


def seconds(model: torch.nn.Module, batches: list[dict[str, Any]]) -> float:
    started = time.perf_counter()
    with torch.inference_mode():
        for batch in batches:
            if model.config.is_encoder_decoder:
                batch["decoder_input_ids"] = torch.zeros((len(batch["input_ids"]), 1), dtype=torch.long)
            model(**batch)
    return time.perf_counter() - started


def theirs(role: str, pairs: list[Pair]) -> tuple[int, float, float]:
    """The tokens in the inputs, and PyTorch's best seconds in floats and on integers."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODELS[role].name)
    model = getattr(transformers, MODELS[role].loader).from_pretrained(MODELS[role].name).float().eval()
    lengths = {each: len(tokenizer([each])["input_ids"][0]) for each in inputs(role, pairs)[WARM_UP:]}
    ordered = sorted(lengths, key=lambda each: lengths[each])
    ways = [
        [tokenizer(ordered[at : at + size], padding=True, return_tensors="pt") for at in range(0, INPUTS, size)]
        for size in BATCHES
    ]

    def best(form: torch.nn.Module) -> float:
        seconds(form, ways[0][:WARM_UP])
        return min(seconds(form, batches) for batches in ways)

    return sum(lengths.values()), best(model), best(torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}))


def ours(pairs: list[Pair], quantized: bool) -> dict[str, float]:
    target = LAUNCHER.parent / "target"
    path = os.pathsep.join([str(target / "test-classes"), str(target / "classes"), (target / "classpath").read_text()])
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write("".join(f"{claim}\t{text}\n" for claim, text in pairs))
        file.flush()
        command = ["java", "-cp", path, "dev.plumbline.models.onnx.InferenceTimer", file.name, str(quantized)]
        taken: dict[str, float] = json.loads(subprocess.check_output(command).splitlines()[-1])
        return taken


def main() -> None:
    if not hasattr(torch.jit, "script"):  # gone from recent PyTorch, but DeBERTa's code still asks for it
        torch.jit.script = lambda function: function
    rows = read_rows(Path(sys.argv[1]) / "corpus.jsonl")[: WARM_UP + INPUTS]
    pairs = [(row["title"], " ".join(row["text"].split()[:80])) for row in rows]
    exact, shipped, best = ours(pairs, False), ours(pairs, True), peak()
    print(f"Peak: {best / 1e9:.0f} GFLOP/s on {os.cpu_count()} threads")
    print("| Model | PyTorch, floats | PyTorch, integers | Plumbline, floats | Share of the peak | As shipped |")
    for role, model in MODELS.items():
        tokens, floats, integers = theirs(role, pairs)
        share = tokens / exact[role] * 2 * model.encoder_weights / best
        rates = [f"{tokens / each:,.0f}" for each in (floats, integers, exact[role], shipped[role])]
        print("|", " | ".join([role, *rates[:3], f"{share:.0%}", rates[3]]), "|", flush=True)


if __name__ == "__main__":
    main()
