"""A small language model that reads two sentences whole. It is surer than the network, and far slower."""

import os
from contextlib import suppress
from functools import cache, lru_cache
from threading import Lock, Thread
from typing import TYPE_CHECKING

import numpy as np

from continuity_ls.checks.clashes.wording import worded, words_around
from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Sentence, Token

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from sentencepiece import SentencePieceProcessor

MODEL, SPLITTER = (lexicon.DATA / "second_reading" / name for name in ("model.onnx", "pieces.model"))
LONGEST = 112  # pieces of words, in both sentences
_START, _BREAK = 1, 2
_loading = Lock()


def odds(earlier: Sentence, later: Sentence) -> float:
    """The log odds that one contradicts the other."""
    return odds_of(worded(earlier), worded(later))


def odds_around(earlier: Token, later: Token) -> float:
    """The same for the words near two others, which a long sentence would drown."""
    return odds_of(words_around(earlier), words_around(later))


@lru_cache(4096)
def odds_of(earlier: str, later: str) -> float:
    with _loading:
        splitter, session = _loaded()
    # One pair at a time: the rounding to whole numbers would otherwise depend on its companions.
    (found,) = session.run(None, {"pieces": np.array([pieces(splitter, earlier, later)], np.int64)})
    return float(found[0])


def pieces(splitter: "SentencePieceProcessor", *sentences: str) -> list[int]:
    one, other = (splitter.encode(each.encode(errors="replace")) for each in sentences)
    room = LONGEST - 3
    one = one[: max(room // 2, room - len(other))]
    return [_START, *one, _BREAK, *other[: room - len(one)], _BREAK]


def warm_up() -> None:
    """Load it on another core, ahead of the first question."""

    def load() -> None:
        with _loading, suppress(Exception):  # that question will meet the same fault, and report it
            _loaded()

    Thread(target=load).start()


@cache
def _loaded() -> tuple["SentencePieceProcessor", "InferenceSession"]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports to its makers, from the moment of import
    import onnxruntime
    from sentencepiece import SentencePieceProcessor

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2  # the checks wait for it, so a second core is free
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # it would keep the most that it ever needed
    session = onnxruntime.InferenceSession(MODEL, options, ["CPUExecutionProvider"])
    return SentencePieceProcessor(model_proto=SPLITTER.read_bytes()), session
