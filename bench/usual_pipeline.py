"""The usual corrective RAG pipeline, on LangGraph: top 3 by MiniLM, an LLM critic, rewrite, generate, then DeepEval.

It is given its best case: one critic call for all passages, and both metrics at once.
"""

import asyncio
import json
import re
from pathlib import Path
from typing import Any, TypedDict

from common import Row, silence_peers

silence_peers()

from deepeval.metrics import FaithfulnessMetric, HallucinationMetric  # noqa: E402
from deepeval.models import DeepEvalBaseLLM  # noqa: E402
from deepeval.test_case import LLMTestCase  # noqa: E402
from langchain_openai import ChatOpenAI  # noqa: E402
from langchain_text_splitters import RecursiveCharacterTextSplitter  # noqa: E402
from langgraph.graph import END, START, StateGraph  # noqa: E402
from sentence_transformers import SentenceTransformer  # noqa: E402

MOST_REWRITES = 2
CRITIC = "Do the passages hold what is needed to answer the question? Reply yes or no."
REWRITER = "The search found nothing useful. Write a better search query for the question, and nothing else."
WRITER = "Answer the question from the passages alone, in a few sentences. If they are silent, say so."


class State(TypedDict, total=False):
    question: str
    query: str
    rewrites: int
    passages: list[str]
    sufficient: bool
    answer: str
    scores: list[float]


class Judge(DeepEvalBaseLLM):  # type: ignore[misc]
    """Tells the scripted server what is being judged in the `user` field, which counts for no tokens."""

    def __init__(self, llm: ChatOpenAI, state: State) -> None:
        self.llm = llm
        self.case = json.dumps({"answer": state["answer"], "contexts": state["passages"]})
        super().__init__()

    def load_model(self) -> ChatOpenAI:
        return self.llm

    def get_model_name(self) -> str:
        return "peer"

    def generate(self, prompt: str, schema: type[Any]) -> object:
        return asyncio.run(self.a_generate(prompt, schema))

    async def a_generate(self, prompt: str, schema: type[Any]) -> object:
        name = re.sub(r"\.(metrics\.|schema\.)?", "-", f"{schema.__module__}.{schema.__name__}")
        reply = await self.llm.root_async_client.chat.completions.create(
            model="peer",
            messages=[{"role": "user", "content": prompt}],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": name, "schema": schema.model_json_schema()},
            },
            user=self.case,
        )
        return schema.model_validate_json(reply.choices[0].message.content)


class Pipeline:
    def __init__(self, docs: Path, llm_url: str) -> None:
        splitter = RecursiveCharacterTextSplitter(chunk_size=800, chunk_overlap=0)
        texts = [file.read_text(encoding="utf-8") for file in sorted(docs.rglob("*.md"))]
        self.chunks = [chunk for text in texts for chunk in splitter.split_text(text)]
        self.embedder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
        self.vectors = self.embedder.encode(self.chunks, normalize_embeddings=True, show_progress_bar=False)
        self.llm = ChatOpenAI(model="peer", base_url=llm_url, api_key="none", temperature=0)
        graph = StateGraph(State)
        for step in (self.retrieve, self.criticize, self.rewrite, self.generate, self.check):
            graph.add_node(step.__name__, step)
        edges = [(START, "retrieve"), ("retrieve", "criticize"), ("rewrite", "retrieve"), ("generate", "check")]
        for start, end in [*edges, ("check", END)]:
            graph.add_edge(start, end)
        graph.add_conditional_edges(
            "criticize",
            lambda state: "generate" if state["sufficient"] or state["rewrites"] == MOST_REWRITES else "rewrite",
        )
        self.graph = graph.compile()

    async def ask(self, question: str) -> Row:
        return dict(await self.graph.ainvoke({"question": question, "query": question, "rewrites": 0}))

    async def ask_unchecked(self, question: str) -> Row:
        """Plain retrieve-and-write: one search, one call, and no check at all."""
        passages = self.retrieve({"query": question})["passages"]
        return {"answer": await self.call(WRITER, question, passages, "plain")}

    async def call(self, task: str, question: str, passages: list[str], model: str = "peer") -> str:
        text = "".join(f"<passage>\n{each}\n</passage>\n" for each in passages) + f"<question>\n{question}\n</question>"
        return str((await self.llm.ainvoke([("system", task), ("user", text)], model=model)).content)

    def retrieve(self, state: State) -> State:
        scores = self.vectors @ self.embedder.encode(state["query"], normalize_embeddings=True, show_progress_bar=False)
        return {"passages": [self.chunks[place] for place in (-scores).argsort()[:3]]}

    async def criticize(self, state: State) -> State:
        return {"sufficient": await self.call(CRITIC, state["question"], state["passages"]) == "yes"}

    async def rewrite(self, state: State) -> State:
        return {"query": await self.call(REWRITER, state["question"], []), "rewrites": state["rewrites"] + 1}

    async def generate(self, state: State) -> State:
        return {"answer": await self.call(WRITER, state["question"], state["passages"])}

    async def check(self, state: State) -> State:
        passages = state["passages"]
        case = LLMTestCase(
            input=state["question"], actual_output=state["answer"], retrieval_context=passages, context=passages
        )
        metrics = [kind(model=Judge(self.llm, state)) for kind in (FaithfulnessMetric, HallucinationMetric)]
        return {"scores": await asyncio.gather(*(each.a_measure(case, _show_indicator=False) for each in metrics))}
