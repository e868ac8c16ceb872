"""OpenTelemetry spans. They do nothing unless a tracer is set up, and they hold counts, never text."""

from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry import trace


@contextmanager
def span(name: str, **counts: int) -> Iterator[None]:
    # An exception's message may quote the manuscript.
    tracer = trace.get_tracer("continuity_ls")
    with tracer.start_as_current_span(
        name, attributes=counts, record_exception=False, set_status_on_exception=False
    ):
        yield
