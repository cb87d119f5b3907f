"""The usual pipeline over HTTP. Each of uvicorn's workers calls `create`."""

import os
from pathlib import Path

from common import Row
from fastapi import FastAPI
from usual_pipeline import Pipeline


def create() -> FastAPI:
    app, pipeline = FastAPI(), Pipeline(Path(os.environ["PEER_DOCS"]), os.environ["PEER_LLM"])

    async def ask(body: Row) -> Row:
        return await pipeline.ask(body["question"])

    app.post("/api/v1/ask")(ask)
    app.post("/worker")(lambda: {"process": os.getpid()})
    app.get("/actuator/health/readiness")(lambda: "UP")
    return app
