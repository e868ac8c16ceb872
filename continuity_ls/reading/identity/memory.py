"""What a reader has in mind at a point in a scene."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.cast import Cast
from continuity_ls.reading.identity.chapters import Billing, Chapter, Voice
from continuity_ls.reading.identity.nouns import THIRD_PERSON, governor, role_of
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.sharing import shared
from continuity_ls.reading.tokens import Token

# Distances stop growing here, so that the effect of an edit dies out.
FAR = -9
_LONG_AGO = 14  # paragraphs
_PARAGRAPHS_KEPT = {True: _LONG_AGO, False: 6}  # by whether it has a name
_TRACES_KEPT = {True: 7, False: 4}
_FAMILIAR = 4  # mentions
# An unexplained "he" or "she" is remembered, so that the next one is not pinned on the cast.
STRANGERS = {
    gender: Entity(f"someone ({gender})", Kind.PERSON, gender, is_named=False, leaning=gender)
    for gender in "fm"
}
_RECOVERY = 0.05  # of trust, with each further pronoun that fits
_FADING = 0.8  # of salience, with each sentence
_WEIGHTS = {"subject": 1.0, "inner subject": 0.7, "subject's": 0.7, "object": 0.5}


class Trace(NamedTuple):
    """Someone lately mentioned. Sentences are counted from the start of the current paragraph."""

    entity: Entity
    gender: str  # the entity's leaning, or else that of the pronouns used of it here
    standing: str = ""  # in the chapter: "pov", "hero", "star", "lead" or "book lead". Never forgotten.
    form: str = "none"  # of its last mention
    role: str = ""
    quoted: bool = False
    sentence: int = FAR
    paragraphs_ago: int = _LONG_AGO
    offstage: int = _LONG_AGO  # paragraphs since it last spoke, or acted in narration
    narrated: int = FAR  # the sentence of its last mention outside speech
    subject: int = FAR  # the last sentence of narration that it was the subject of
    pronoun: int = FAR  # the last sentence in which it was "he" or "she"
    anchored: int = FAR  # the last sentence in which it was anything else
    salience: float = 0.0
    trust: float = 1.0  # of the weakest link since it was last named or described
    mentions: int = 0
    noun: str = ""  # what it was last called here
    owner: str = ""


class Mention(NamedTuple):
    entity: Entity
    form: str  # "name", "noun", "pronoun", "self" for "I" and "you"…
    sure: float


class Turn(NamedTuple):
    """A paragraph's part in a conversation."""

    speaker: Entity | None = None
    addressee: Entity | None = None
    trust: float = 0.0  # in the speaker
    is_speech: bool = False
    hails: bool = False  # it names its addressee
    asks: bool = False
    runs_on: bool = False  # its quotation is left open


class Thing(NamedTuple):
    """What "it" or "them" might mean."""

    entity: Entity
    is_plural: bool
    role: str
    back: int  # sentences
    quoted: bool


@dataclass(frozen=True, slots=True)
class Context:
    narrator: Entity
    voice: Voice = Voice.THIRD
    traces: tuple[Trace, ...] = ()  # the latest last
    turns: tuple[Turn, ...] = ()  # the latest first
    things: tuple[Thing, ...] = ()

    @property
    def teller(self) -> Entity | None:
        """The narrator, if the chapter calls them "I" or "you"."""
        return self.narrator if self.voice else None

    @property
    def last_turn(self) -> Turn:
        return self.turns[0] if self.turns else Turn()


def opening(setting: Setting, cast: Cast) -> Context:
    """The context at the start of a scene."""
    if setting.in_bible:
        return Context(cast.narrator)
    voice, teller, leads = cast.billings.get(Chapter.of(setting), Billing())
    pov = cast.named(marked) if (marked := setting.marked("pov")) else teller
    narrator = pov or cast.narrator
    standings = dict(leads)
    for lead in cast.leads:
        if not any(other.leaning == lead.leaning for other in standings):
            standings[lead] = "book lead"
    if pov or voice:
        standings[narrator] = "pov"
    return Context(
        narrator, voice, tuple(Trace(each, each.leaning, standing) for each, standing in standings.items())
    )


def _acts(token: Token, role: str) -> bool:
    """Whether a mention shows someone to be in the scene, as "had written" and "his aunt's chin" do not."""
    if token.quoted or role not in ("subject", "subject's", "object"):
        return False
    verb = governor(token)
    return not any(aux.lemma in ("have", "would", "will") for aux in verb.kids("aux"))


class Memory:
    """The traces as they change through a paragraph."""

    def __init__(self, context: Context) -> None:
        self.traces = {trace.entity.name: trace for trace in context.traces}
        self.tokens: dict[str, Token] = {}  # each entity's last mention in this paragraph

    def focus(self, topics: list[Entity]) -> None:
        """Bring to mind whom a note is about, as if the sentence before had named them."""
        for topic in reversed(topics):
            if topic.kind is not Kind.PLACE:
                self.traces.pop(topic.name, None)
                self.traces[topic.name] = Trace(
                    topic,
                    topic.leaning,
                    form="name",
                    role="subject",
                    sentence=-1,
                    paragraphs_ago=1,
                    offstage=1,
                    narrated=-1,
                    subject=-1,
                )

    def latest(self) -> Iterator[Trace]:
        return reversed(self.traces.values())

    def note(self, token: Token, mention: Mention) -> None:
        entity, form, trust = mention
        name, now = entity.name, token.sentence.index
        old = self.traces.pop(name, None) or Trace(entity, entity.leaning)
        role, quoted = role_of(token), token.quoted
        gender = THIRD_PERSON.get(token.low, "")
        weight = _WEIGHTS.get(role, 0.35) * (0.5 if quoted else 1)
        self.tokens[name] = token
        self.traces[name] = Trace(
            entity,
            entity.leaning or gender or old.gender,
            old.standing,
            form,
            role,
            quoted,
            now,
            0,
            0 if _acts(token, role) else old.offstage,
            old.narrated if quoted else now,
            now if role == "subject" and not quoted else old.subject,
            now if gender else old.pronoun,
            old.anchored if gender else now,
            salience(old, now) + weight,
            min(trust, old.trust + _RECOVERY) if gender else trust,
            min(old.mentions + 1, _FAMILIAR),
            old.noun,
            old.owner,
        )

    def stage(self, entity: Entity) -> None:
        """Someone has spoken, though perhaps no word mentions them."""
        trace = self.traces.get(entity.name) or Trace(entity, entity.leaning)
        self.traces[entity.name] = trace._replace(offstage=0, paragraphs_ago=min(trace.paragraphs_ago, 1))

    def call(self, entity: Entity, noun: str, owner: str) -> None:
        if trace := self.traces.get(entity.name):
            self.traces[entity.name] = trace._replace(noun=noun, owner=owner)

    def rename(self, stranger: Entity, entity: Entity) -> None:
        """Someone described turns out to have a name."""
        if trace := self.traces.pop(stranger.name, None):
            self.traces.pop(entity.name, None)
            self.traces[entity.name] = trace._replace(entity=entity, gender=entity.leaning or trace.gender)

    def carried(self, sentences: int) -> tuple[Trace, ...]:
        """The traces as the next paragraph finds them."""
        kept, room = [], dict(_TRACES_KEPT)
        for trace in self.latest():
            is_named = trace.entity.is_named
            if trace.standing or (room[is_named] > 0 and trace.paragraphs_ago < _PARAGRAPHS_KEPT[is_named]):
                kept.append(trace if trace.paragraphs_ago == _LONG_AGO else _aged(trace, sentences))
                room[is_named] -= 1
        return tuple(reversed(kept))


def back(sentence: int, now: int) -> int:
    """A distance in sentences, coarser as it grows."""
    distance = now - sentence
    return 9 if sentence == FAR or distance > 7 else min(distance, 4)


def presence(trace: Trace) -> str:
    return "present" if trace.offstage < 3 else "aside" if trace.offstage < 10 else "absent"


def salience(trace: Trace, now: int) -> float:
    return trace.salience * _FADING ** (now - trace.sentence)


def _aged(trace: Trace, sentences: int) -> Trace:
    sentence = max(trace.sentence - sentences, FAR)
    return Trace(
        trace.entity,
        trace.gender,
        trace.standing,
        trace.form,
        trace.role,
        trace.quoted,
        sentence,
        min(trace.paragraphs_ago + 1, _LONG_AGO),
        min(trace.offstage + 1, _LONG_AGO),
        max(trace.narrated - sentences, FAR),
        max(trace.subject - sentences, FAR),
        max(trace.pronoun - sentences, FAR),
        max(trace.anchored - sentences, FAR),
        shared(round(trace.salience * 2) / 2) if sentence > FAR else 0.0,
        shared(round(trace.trust, 1)),
        trace.mentions,
        trace.noun,
        trace.owner,
    )
