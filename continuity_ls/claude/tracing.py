"""OpenTelemetry spans. They do nothing unless a tracer is set up, and they hold counts, never text."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from opentelemetry import trace

log = logging.getLogger(__name__)


@contextmanager
def span(name: str, **counts: int) -> Iterator[None]:
    tracer = trace.get_tracer("continuity_ls", tracer_provider=_provider())
    # An exception's message may quote the manuscript.
    with tracer.start_as_current_span(
        name, attributes=counts, record_exception=False, set_status_on_exception=False
    ):
        yield


@cache
def _provider() -> trace.TracerProvider | None:
    """What OTEL_TRACES_EXPORTER asks for. None leaves tracing to a program that we are part of."""
    names = set(os.environ.get("OTEL_TRACES_EXPORTER", "").replace(",", " ").lower().split()) - {"none"}
    if not names:
        return None
    try:
        from opentelemetry.sdk.resources import SERVICE_NAME, Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor

        exporters = [_exporter(name) for name in sorted(names)]
    except (ImportError, KeyError) as missing:
        log.warning("Nothing is traced, for want of %s. Install continuity-ls[tracing].", missing)
        return None
    service = os.environ.get("OTEL_SERVICE_NAME") or "continuity-ls"
    provider = TracerProvider(resource=Resource.create({SERVICE_NAME: service}))
    for exporter in exporters:
        provider.add_span_processor(BatchSpanProcessor(exporter))
    return provider


def _exporter(name: str) -> Any:
    if name == "otlp":
        is_grpc = os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL") == "grpc"
        name = "otlp_proto_grpc" if is_grpc else "otlp_proto_http"
    make = entry_points(group="opentelemetry_traces_exporter")[name].load()
    return make(out=sys.stderr) if name == "console" else make()  # standard output is for results
