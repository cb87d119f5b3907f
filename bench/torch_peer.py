"""The plain way to check claims: Plumbline's entailment model, under PyTorch, on every claim and every passage."""

import torch
import transformers

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
BATCH = 8
WINDOW = 400  # tokens of a passage, leaving room for the claim


class Peer:
    def __init__(self) -> None:
        if not hasattr(torch.jit, "script"):  # gone from recent PyTorch, but the model's code still asks for it
            torch.jit.script = lambda function: function
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
        self.model = transformers.AutoModelForSequenceClassification.from_pretrained(MODEL).float().eval()

    def windows(self, passage: str) -> list[str]:
        spans = self.tokenizer(passage, add_special_tokens=False, return_offsets_mapping=True)["offset_mapping"]
        parts = [spans[start : start + WINDOW] for start in range(0, len(spans), WINDOW)]
        return [passage[part[0][0] : part[-1][1]] for part in parts]

    def judge(self, claims: list[str], passages: list[str]) -> list[float]:
        """The chance of entailment for each pair. Pairs are batched by length, so little is spent on padding."""
        windows = [window for passage in passages for window in self.windows(passage)]
        pairs = sorted(((window, claim) for window in windows for claim in claims), key=lambda pair: len("".join(pair)))
        chances: list[float] = []
        with torch.inference_mode():
            for start in range(0, len(pairs), BATCH):
                batch = self.tokenizer(pairs[start : start + BATCH], padding=True, return_tensors="pt")
                chances += self.model(**batch).logits.softmax(-1)[:, 0].tolist()
        return chances
