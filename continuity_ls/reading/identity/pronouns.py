"""The candidates for "he", "she" and "the old man", and what speaks for each."""

from collections.abc import Iterator

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.memory import FAR, Memory, Trace, role_of, salience
from continuity_ls.reading.identity.nouns import LIVING, governor, subject_of
from continuity_ls.reading.identity.ranking import Option
from continuity_ls.reading.tokens import Token


def candidates(memory: Memory, gender: str, barred: tuple[Entity | None, ...]) -> list[Trace]:
    """The living who could be of this gender, latest first."""
    return [
        trace
        for trace in reversed(memory.traces.values())
        if (not gender or trace.gender in ("", gender)) and trace.entity.kind in LIVING
        if trace.entity not in barred
    ]


def pronoun_options(pronoun: Token, traces: list[Trace], memory: Memory) -> list[Option]:
    role = role_of(pronoun)
    case = "reflexive" if pronoun.low.endswith("self") else "possessive" if pronoun.dep == "poss" else role
    voice = "speech" if pronoun.quoted else "narration"
    now = pronoun.sentence.index
    subject = subject_of(governor(pronoun))
    options = [Option(None, ["nobody", f"nobody, {voice}"])]
    foremost = max(traces, key=lambda trace: salience(trace, now), default=None)
    for rank, trace in enumerate(traces):
        entity = trace.entity
        back = _back(trace.sentence, now)
        features = [
            f"rank {min(rank, 3)}",
            f"{back} back",
            f"{min(trace.paragraphs_ago, 3)} paragraphs back",
            f"{trace.role} {min(back, 2)} back",
            f"{case} after {trace.role}",
            f"after {trace.form}",
            f"salience {min(int(salience(trace, now) * 2), 6)}",
            f"subject {_back(trace.subject, now)} back",
            f"pronoun {_back(trace.pronoun, now)} back",
            f"{voice} after {'speech' if trace.quoted else 'narration'}",
            _standing(trace),
        ]
        if trace.narrated == FAR:
            features.append(f"not in narration, {voice}")
        if trace is foremost:
            features.append("foremost")
        if subject and subject is not pronoun and subject.entity == entity:
            features.append(f"{case} under its subject")
        if last := memory.tokens.get(entity.name):
            features += _syntax(pronoun, last, case)
        options.append(Option(entity, features))
    return options


def _back(sentence: int, now: int) -> int:
    distance = now - sentence
    return 9 if sentence == FAR or distance > 7 else distance if distance < 4 else 4


def _standing(trace: Trace) -> str:
    entity = trace.entity
    kind = "animal" if entity.kind is Kind.ANIMAL else "named" if entity.is_named else "described"
    return f"{kind}, gender {'known' if entity.gender else 'inferred' if trace.gender else 'unknown'}"


def _syntax(pronoun: Token, last: Token, case: str) -> Iterator[str]:
    """How a pronoun stands to a candidate's last mention in the same sentence."""
    if last.sentence is not pronoun.sentence:
        return
    yield f"{min((pronoun.i - last.i) // 4, 4)} steps apart"
    if governor(last) is governor(pronoun):
        yield f"{case} in one clause with {role_of(last)}"
    if last in pronoun.ancestors():
        yield "within its phrase"
    if last.low == pronoun.low:
        yield "same word"
