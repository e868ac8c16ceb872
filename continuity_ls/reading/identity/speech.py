"""Who might speak a quotation and who might hear it, and what speaks for each."""

from bisect import bisect_right
from collections.abc import Iterator

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.memory import FAR, Context, Memory, Trace, Turn
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.identity.nouns import LIVING, gender_of, listed
from continuity_ls.reading.identity.quotations import Quotation
from continuity_ls.reading.identity.ranking import Option
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Token

_OFFSTAGE_STEPS = (0, 1, 2, 3, 4, 8, 14)


def turn_features(entity: Entity, turns: tuple[Turn, ...], addressed: Entity | None) -> Iterator[str]:
    """How a candidate for speaker stands in the conversation so far."""
    spoken = [turn for turn in turns if turn.is_speech]
    flow = "unbroken" if turns and turns[0].is_speech else "resumed"
    if addressed == entity:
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
        yield f"was {'hailed' if spoken[0].hails else 'addressed'}, {flow}"
        if spoken[0].asks:
            yield f"was asked, {flow}"
    if len(spoken) > 1 and entity == spoken[1].speaker:
        yield "alternates"


def _presence(traces: list[Trace]) -> Iterator[tuple[Trace, list[str]]]:
    """How lately each of some people was in the scene, and how that compares with the others."""
    order = sorted(traces, key=lambda trace: (trace.offstage, -trace.narrated))
    for trace in traces:
        ago = _OFFSTAGE_STEPS[bisect_right(_OFFSTAGE_STEPS, trace.offstage) - 1]
        standing = trace.standing or ("named" if trace.entity.is_named else "described")
        absence = [f"{standing}, absent"] if ago > 4 else []
        yield trace, [f"offstage {ago}", f"presence {min(order.index(trace), 3)}", standing, *absence]


def _people(memory: Memory) -> list[Trace]:
    """With any named animal in the scene, since some are spoken to and some speak."""

    def is_pet(trace: Trace) -> bool:
        return trace.entity.kind is Kind.ANIMAL and trace.entity.is_named and trace.offstage < 4

    return [trace for trace in memory.latest() if trace.entity.kind is Kind.PERSON or is_pet(trace)]


def speaker_options(
    quotation: Quotation, narration: list[Token], addressed: Entity | None, context: Context, memory: Memory
) -> list[Option]:
    """Who might speak a quotation that has no tag."""
    beats = _beats(quotation, narration)
    setting = "with beat" if beats else "bare"
    options = [Option(None, ["nobody", f"nobody, {setting}"])]
    last_subject = max((trace.subject for trace in context.traces), default=FAR)
    named = {token.entity for token in quotation.tokens}
    last = context.last_turn
    end = quotation.tokens[-1]
    length = (
        "goes on"
        if end.text != "”" and not last.runs_on
        else "long"
        if len(quotation.tokens) > 80
        else "short"
    )
    for trace, features in _presence(_people(memory)):
        entity = trace.entity
        turn = list(turn_features(entity, context.turns, addressed))
        is_fresh = trace.paragraphs_ago == 1
        has_acted = trace.subject == last_subject > FAR
        tests = {
            "just spoken of": is_fresh and trace.quoted and trace.form != "self" and entity != last.addressee,
            f"{'last to act' if has_acted else 'just told of'}, {setting}": is_fresh and not last.is_speech,
            "animal": entity.kind is Kind.ANIMAL,
            "spoken of": entity in named,
            "narrator": entity == context.teller,
            f"narrator, {length}": entity == context.teller,
        }
        features += (feature for feature, holds in tests.items() if holds)
        features += (*turn, *(f"{feature}, {setting}" for feature in turn), *beats.get(entity.name, ()))
        options.append(Option(entity, features))
    return options


def _beats(quotation: Quotation, narration: list[Token]) -> dict[str, list[str]]:
    """Who acts in the narration round a quotation."""
    start = quotation.tokens[0].i
    actors = [
        token
        for token in narration
        if token.entity
        and token.entity.kind in LIVING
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


def addressee_options(
    speaker: Entity | None, tokens: list[Token], context: Context, memory: Memory
) -> list[Option]:
    """Who "you" might be, when the speech names no one."""
    options = [Option(None, ["nobody"] if speaker else ["nobody", "nobody, unknown speaker"])]
    spoken = [turn for turn in context.turns if turn.is_speech]
    others = [turn.speaker for turn in spoken if turn.speaker != speaker]
    own = next((turn for turn in spoken if turn.speaker == speaker), Turn())
    facing = {
        token.entity for token in tokens if not token.quoted and token.dep in ("dobj", "pobj", "dative")
    }
    hailed = {gender_of(t.low) for t in tokens if t.low in listed("addresses") and is_vocative(t, t)} - {""}
    for trace, presence in _presence([trace for trace in _people(memory) if trace.entity != speaker]):
        entity = trace.entity
        tests = {
            "spoke last": bool(spoken) and entity == spoken[0].speaker,
            "other speaker": entity in others[:1],
            "spoke earlier": entity in others[1:],
            "addressed before": entity == own.addressee,
            "faced": entity in facing,
            "hailed otherwise": bool(hailed and trace.gender) and trace.gender not in hailed,
            "narrator": entity == context.teller,
            "animal": entity.kind is Kind.ANIMAL,
            "addressed the speaker": bool(spoken) and spoken[0][:2] == (entity, speaker),
            "only spoken of": trace.narrated == FAR and entity not in others,
            "just spoken of": trace.quoted and trace.form != "self" and not trace.paragraphs_ago,
        }
        features = [feature for feature, holds in tests.items() if holds]
        options.append(Option(entity, [*features, *presence]))
    return options
