"""Give Plumbline, ragas and scikit-learn the same random verdicts, and compare the scores that they compute.

Usage: python bench/arithmetic.py   (needs the packages in bench/requirements.txt)
"""

import json
import random
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

from common import LAUNCHER, Row, silence_peers
from scripted_llm import llm_flags, scripted_llm, tagged

silence_peers()

from langchain_core.embeddings import Embeddings  # noqa: E402
from ragas.metrics._answer_relevance import ResponseRelevancy  # noqa: E402
from ragas.metrics._context_precision import LLMContextPrecisionWithReference  # noqa: E402
from ragas.metrics._context_recall import LLMContextRecall  # noqa: E402
from ragas.metrics._faithfulness import Faithfulness  # noqa: E402
from sentence_transformers import SentenceTransformer  # noqa: E402
from sklearn.metrics import cohen_kappa_score, ndcg_score  # noqa: E402

ROWS = 60
QUESTIONS = ["Which rooms are painted?", "What colour is the room?", "Where can I find a blue room?"]


class MiniLm(Embeddings):  # type: ignore[misc]
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")

    def embed_query(self, text: str) -> list[float]:
        return list(self.model.encode(text, normalize_embeddings=True))

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self.embed_query(text) for text in texts]


def make_row(number: int, dice: random.Random) -> Row:
    """A blue room is a supported claim or a useful passage, and a red one is not."""

    def rooms(count: int) -> list[str]:
        return [f"Room {dice.randrange(9999)} is {dice.choice(['blue', 'blue', 'red'])}." for _ in range(count)]

    contexts = rooms(5)
    return {
        "question": f"What colour are the rooms on floor {number}?",
        "answer": " ".join(rooms(dice.randint(1, 4))),
        "reference": " ".join(rooms(dice.randint(1, 4))),
        "contexts": [f"{each} Room is blue." for each in contexts],
        "reference_contexts": [f"{dice.choice(contexts)} Room is blue."],
        "hallucinated": dice.random() < 0.5,
    }


def judge(request: Row) -> str:
    prompt = request["messages"][-1]["content"]
    useful = [n for n, passage in enumerate(tagged("passage", prompt), 1) if "red" not in passage]
    claims = enumerate(tagged("claim", prompt), 1)
    verdicts = {str(n): "supported" if "blue" in claim else "unsupported" for n, claim in claims}
    reply = {**verdicts, "relevant": useful, "useful": useful, "correct": True}
    return json.dumps({**reply, "questions": QUESTIONS, "noncommittal": False})


def expected(row: Row) -> dict[str, float]:
    def verdicts(texts: list[str]) -> list[SimpleNamespace]:
        return [SimpleNamespace(verdict="red" not in each, attributed="red" not in each) for each in texts]

    embeddings = MiniLm()
    answer, reference = embeddings.embed_documents([row["answer"], row["reference"]])
    claims = SimpleNamespace(statements=verdicts(row["answer"].split(". ")))
    written = [SimpleNamespace(question=each, noncommittal=0) for each in QUESTIONS]
    relevancy = ResponseRelevancy(embeddings=embeddings)
    precision = LLMContextPrecisionWithReference()
    return {
        "faithfulness": Faithfulness()._compute_score(claims),
        "context_precision": precision._calculate_average_precision(verdicts(row["contexts"])),
        "context_recall": LLMContextRecall()._compute_score(verdicts(row["reference"].split(". "))),
        "answer_relevancy": relevancy._calculate_score(written, {"user_input": row["question"]}),
        "semantic_similarity": sum(a * b for a, b in zip(answer, reference, strict=True)),
        "ndcg": ndcg_score([[each in row["reference_contexts"] for each in row["contexts"]]], [[5, 4, 3, 2, 1]]),
    }


def report(command: str, file: Path, llm: str) -> Row:
    flags = ["--out", str(file.parent / command), "--plumbline.models.enabled=false", *llm_flags(llm)]
    subprocess.run([LAUNCHER, command, file, *flags], stdout=2, check=True)
    result: Row = json.loads((file.parent / command / "report.json").read_text(encoding="utf-8"))
    return result


def main() -> None:
    dice = random.Random(1)
    rows = [make_row(number, dice) for number in range(ROWS)]
    with tempfile.TemporaryDirectory() as folder, scripted_llm(judge) as llm:
        file = Path(folder) / "rows.jsonl"
        file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        ours, kappa = report("eval", file, llm.url)["rows"], report("calibrate", file, llm.url)["kappa"]
    theirs = [expected(row) for row in rows]
    gaps = {
        metric: max(abs(a["scores"][metric]["value"] - b[metric]) for a, b in zip(ours, theirs, strict=True))
        for metric in theirs[0]
    }
    labels, flagged = [row["hallucinated"] for row in rows], ["red" in row["answer"] for row in rows]
    gaps["kappa"] = abs(kappa - cohen_kappa_score(labels, flagged))
    for metric, gap in gaps.items():
        print(f"{metric}: largest difference {gap:.1e}")
    raise SystemExit(int(max(gaps.values()) > 1e-5))


if __name__ == "__main__":
    main()
