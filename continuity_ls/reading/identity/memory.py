"""What a reader has in mind at a point in a scene."""

from dataclasses import dataclass
from typing import NamedTuple

from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity.cast import Cast
from continuity_ls.reading.identity.nouns import SUBJECTS, THIRD_PERSON
from continuity_ls.reading.identity.sightings import heading_names
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.tokens import Token

# Distances stop growing here, so that the effect of an edit dies out.
FAR = -9
_PARAGRAPHS_KEPT = {True: 14, False: 7}  # by whether it has a name
_TRACES_KEPT = 10
_FADING = 0.8  # of salience, with each sentence
_WEIGHTS = {"subject": 1.0, "inner subject": 0.7, "subject's": 0.7, "object": 0.5}


class Trace(NamedTuple):
    """Someone lately mentioned. Sentences are counted from the start of the current paragraph."""

    entity: Entity
    gender: str  # the entity's own, or that of the pronouns used of it here
    form: str  # of its last mention: "name", "noun", "indefinite", "pronoun"; "lead" or "pov" if none yet
    role: str = ""
    quoted: bool = False
    sentence: int = FAR
    paragraphs_ago: int = 0
    narrated: int = FAR  # the sentence of its last mention outside speech
    subject: int = FAR  # the last sentence of narration that it was the subject of
    pronoun: int = FAR  # the last sentence in which it was "he" or "she"
    salience: float = 0.0
    trust: float = 1.0  # the chance that its last mention was read rightly
    noun: str = ""  # what it was last called here
    owner: str = ""


class Turn(NamedTuple):
    """A paragraph's part in a conversation."""

    speaker: Entity | None = None
    addressee: Entity | None = None  # if named
    trust: float = 0.0
    is_speech: bool = False
    runs_on: bool = False  # its quotation is left open


class Thing(NamedTuple):
    """What "it" or "them" might mean."""

    entity: Entity
    is_plural: bool
    weight: float


@dataclass(frozen=True, slots=True)
class Context:
    narrator: Entity
    traces: tuple[Trace, ...] = ()  # the latest last
    turns: tuple[Turn, ...] = ()  # the latest first
    things: tuple[Thing, ...] = ()


def opening(setting: Setting, cast: Cast) -> Context:
    """The context at the start of a scene."""
    if setting.in_bible:
        return Context(cast.narrator)
    marked = setting.marked("pov")
    headed = tuple(name for name in heading_names(setting) if name in cast.narrators)
    pov = cast.named(marked) if marked else cast.first(headed)
    traces = [Trace(lead, lead.gender, "lead") for lead in cast.leads if lead != pov]
    if pov:
        traces.append(Trace(pov, pov.gender, "pov"))
    return Context(pov or cast.narrator, tuple(traces))


def role_of(token: Token) -> str:
    dep = token.dep
    if dep in SUBJECTS:
        verb = token.head
        return "subject" if verb.dep == "ROOT" or verb.dep == "conj" else "inner subject"
    if dep == "poss":
        return "subject's" if token.head.dep in SUBJECTS else "owner"
    return "object" if dep in ("dobj", "dative") else "oblique" if dep == "pobj" else "other"


class Memory:
    """The traces as they change through a paragraph."""

    def __init__(self, context: Context) -> None:
        self.traces = {trace.entity.name: trace for trace in context.traces}
        self.tokens: dict[str, Token] = {}  # each entity's last mention in this paragraph

    def note(self, token: Token, entity: Entity, form: str) -> None:
        name, now = entity.name, token.sentence.index
        old = self.traces.pop(name, None) or Trace(entity, entity.gender, form)
        role, quoted = role_of(token), token.quoted
        gender = THIRD_PERSON.get(token.low, "")
        weight = _WEIGHTS.get(role, 0.35) * (0.5 if quoted else 1)
        self.tokens[name] = token
        self.traces[name] = Trace(
            entity,
            old.gender or gender,
            form,
            role,
            quoted,
            now,
            0,
            old.narrated if quoted else now,
            now if role == "subject" and not quoted else old.subject,
            now if gender else old.pronoun,
            salience(old, now) + weight,
            token.sure if form != "pronoun" or old.sentence < now else max(token.sure, old.trust),
            old.noun,
            old.owner,
        )

    def call(self, entity: Entity, noun: str, owner: str) -> None:
        if trace := self.traces.get(entity.name):
            self.traces[entity.name] = trace._replace(noun=noun, owner=owner)

    def carried(self, sentences: int) -> tuple[Trace, ...]:
        """The traces as the next paragraph finds them."""
        kept = [t for t in self.traces.values() if t.paragraphs_ago < _PARAGRAPHS_KEPT[t.entity.is_named]]
        return tuple(_aged(trace, sentences) for trace in kept[-_TRACES_KEPT:])


def salience(trace: Trace, now: int) -> float:
    return trace.salience * _FADING ** (now - trace.sentence)


def _aged(trace: Trace, sentences: int) -> Trace:
    entity, gender, form, role, quoted, sentence, ago, narrated, subject, pronoun, weight, trust, *called = (
        trace
    )
    return Trace(
        entity,
        gender,
        form,
        role,
        quoted,
        max(sentence - sentences, FAR),
        ago + 1,
        max(narrated - sentences, FAR),
        max(subject - sentences, FAR),
        max(pronoun - sentences, FAR),
        round(weight * 2) / 2,
        round(trust, 1),
        *called,
    )
