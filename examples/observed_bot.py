"""A small bot whose answers reach Plumbline as OpenTelemetry spans. It holds no code of Plumbline's.

pip install openai opentelemetry-sdk opentelemetry-exporter-otlp-proto-http opentelemetry-instrumentation-genai-openai
OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:8080 python examples/observed_bot.py MODEL "May I bring my dog?"
"""

import os
import sys

from openai import OpenAI
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.instrumentation.genai.openai import OpenAIInstrumentor
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

NOTES = "The office opens at 8. Dogs are welcome on Fridays."


def instrument() -> None:
    """Spans carry no text unless that is asked for."""
    os.environ["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"] = "span_only"
    provider = TracerProvider(resource=Resource.create({"service.name": "office-bot", "service.version": "1.4"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    OpenAIInstrumentor().instrument()


def main(model: str, question: str) -> None:
    instrument()
    reply = OpenAI().chat.completions.create(
        model=model,
        messages=[
            {"role": "system", "content": f"Answer from these notes.\n\n{NOTES}"},
            {"role": "user", "content": question},
        ],
    )
    print(reply.choices[0].message.content)


if __name__ == "__main__":
    main(*sys.argv[1:])
