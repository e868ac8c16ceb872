"""Paragraphs to mentions, speakers and claims. Nothing here touches a writer's files."""

import os

# Before NumPy loads. Our matrices are small, so more BLAS threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
