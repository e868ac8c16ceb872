"""Quotations, and who might be speaking them."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.memory import Context, Memory, Turn
from continuity_ls.reading.identity.nouns import SUBJECTS, listed, subject_of
from continuity_ls.reading.identity.ranking import Option
from continuity_ls.reading.tokens import Token

_STOPS = (".", "!", "?")


class Quotation(NamedTuple):
    tokens: list[Token]
    tag: Token | None  # the subject of "she said"


def quotations(tokens: list[Token]) -> list[Quotation]:
    runs = [list(run) for _, run in groupby(tokens, key=lambda token: token.quoted)]
    return [
        Quotation(run, _tag_after(runs[at + 1 : at + 2], run) or _tag_before(runs[max(at - 1, 0) : at]))
        for at, run in enumerate(runs)
        if run[0].quoted
    ]


def _tag_after(runs: list[list[Token]], quotation: list[Token]) -> Token | None:
    if not runs or (len(quotation) > 1 and quotation[-2].text == "."):
        return None
    words = runs[0][:8]
    runs_on = words[0].text.islower() or (len(quotation) > 1 and quotation[-2].text == ",")
    for at, word in enumerate(words):
        if word.text in _STOPS:
            break
        if word.lemma in listed("speech_verbs") or (runs_on and word.tag in ("VBD", "VBZ")):
            nearby = (
                [t for t in words[:at] if _is_phrase(t)][:1] if at else [t for t in words if _is_phrase(t)]
            )
            return nearby[0] if nearby else word.beside(-1) if at else word.beside(1)
    return None


def _is_phrase(token: Token) -> bool:
    is_head = token.dep not in ("compound", "poss", "amod", "nmod")
    return is_head and (token.tag == "PRP" or token.is_noun or token.entity is not None)


def _tag_before(runs: list[list[Token]]) -> Token | None:
    if not runs or runs[0][-1].text not in (",", ":"):
        return None
    sentence = runs[0][-1].sentence
    verbs = [t for t in runs[0] if t.sentence is sentence and t.lemma in listed("speech_verbs") and t.is_verb]
    return subject_of(verbs[-1]) if verbs else None


def turn_features(entity: Entity, turns: tuple[Turn, ...], addressed: Entity | None) -> Iterator[str]:
    """How a candidate for speaker stands in the conversation so far."""
    spoken = [turn for turn in turns if turn.is_speech]
    flow = "unbroken" if turns and turns[0].is_speech else "resumed"
    if addressed is entity:
        yield "addressed"
    if not spoken:
        return
    last = spoken[0].speaker
    other = next((turn.speaker for turn in spoken if turn.speaker not in (last, None)), None)
    if entity == last:
        yield "runs on" if turns[0].runs_on else f"spoke last, {flow}"
    elif entity == other:
        yield f"spoke before last, {flow}"
    elif any(turn.speaker == entity for turn in spoken):
        yield "spoke earlier"
    if entity == spoken[0].addressee:
        yield "was addressed"


def speaker_options(
    quotation: Quotation, narration: list[Token], addressed: Entity | None, context: Context, memory: Memory
) -> list[Option]:
    """Who might speak a quotation that has no tag."""
    beats = _beats(quotation, narration)
    kind = "with beat" if beats else "bare"
    options = [Option(None, ["nobody", f"nobody, {kind}"])]
    people = {t.entity.name: t for t in memory.traces.values() if t.entity.kind is Kind.PERSON}
    named = {token.entity for token in quotation.tokens}
    for trace in people.values():
        entity = trace.entity
        turn = list(turn_features(entity, context.turns, addressed))
        features = [*turn, *(f"{feature}, {kind}" for feature in turn), *beats.get(entity.name, ())]
        features.append(
            f"{trace.form} {min(trace.paragraphs_ago, 4)} back, {'said' if trace.quoted else 'told'}"
        )
        features.append(f"subject {min(-trace.subject, 5) if trace.subject < 0 else 0} back, {kind}")
        features.append("named" if entity.is_named else "described")
        if entity in named:
            features.append("spoken of")
        if entity == context.narrator:
            features.append("narrator")
        options.append(Option(entity, features))
    return options


def _beats(quotation: Quotation, narration: list[Token]) -> dict[str, list[str]]:
    """Who acts in the narration round a quotation."""
    start = quotation.tokens[0].i
    actors = [
        token
        for token in narration
        if token.entity
        and token.entity.kind is Kind.PERSON
        and (token.dep in SUBJECTS or (token.dep == "poss" and token.head.dep in SUBJECTS))
    ]
    main = [t for t in actors if (t.head if t.dep == "poss" else t).head.dep in ("ROOT", "conj")] or actors
    before = [token for token in main if token.i < start]
    after = [token for token in main if token.i > start]
    beats: dict[str, list[str]] = {}
    places = ("acts", actors), ("acts first", before[:1]), ("acts just before", before[-1:])
    for feature, tokens in (*places, ("acts later" if before else "acts just after", after[:1])):
        for name in {token.entity.name for token in tokens if token.entity}:
            beats.setdefault(name, []).append(feature)
    return beats
