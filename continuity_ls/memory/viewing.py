"""What a clip shows of whom, and what its prompt says that would account for it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from canon_store import Change
from canon_store.sightings import Sighting, Topic
from continuity_ls.memory.appearance import whose
from continuity_ls.memory.appearance.presence import is_lacking, is_shed
from continuity_ls.memory.clips import Clip, tokens_of
from continuity_ls.memory.cues import Cue, cues, echoes, is_denied, is_for_now, outweighs, stakes
from continuity_ls.memory.doubts import is_hedged
from continuity_ls.memory.gathering import values_in
from continuity_ls.memory.hints import hints
from continuity_ls.memory.identities import identities
from continuity_ls.memory.roster import Identity, Roster
from continuity_ls.memory.scenery import can_give, is_scenery
from continuity_ls.memory.values import CLOTHES, NONE, TIE, Value
from continuity_ls.memory.wording import is_listed, listed
from continuity_ls.reading.tokens import Token

_LONGEST_QUOTE = 160  # characters


@dataclass(frozen=True, slots=True)
class Viewing:
    """A clip, with each of its cast resolved."""

    clip: Clip
    identities: dict[str, Identity]  # by the clip's own names
    aliases: dict[str, set[str]]
    asked: list[Value]
    shown: list[Value]

    @classmethod
    def of(cls, clip: Clip, roster: Roster) -> "Viewing":
        found = identities(clip, roster)
        sure = ("name", "alias", "partial name", "new")
        aliases = {
            known.entity: set(clip.cast.names_of(e))
            for e, known in found.items()
            if known.entity and known.method in sure and e.is_named
        }
        asked, shown = (
            [value for passage in part for value in values_in(passage)]
            for part in (clip.prompt, clip.description)
        )
        asked = [
            value
            for value in asked
            if is_lacking(value.noun) or is_shed(value.noun) or not is_denied(value.token)
        ]
        return cls(clip, {entity.name: known for entity, known in found.items()}, aliases, asked, shown)

    def subject(self, name: str | None) -> str | None:
        return self.identities[name].entity if name in self.identities else None

    def topic(self, value: Value) -> Topic | None:
        subject, other = self.subject(value.subject), value.attribute.removeprefix(TIE)
        attribute = f"{TIE}{self.subject(other) or other}" if other != value.attribute else other
        return (subject, attribute) if subject else None

    def cues(self, topic: Topic, dimension: str) -> list[Cue]:
        words = tokens_of(self.clip.prompt)
        return self._about(topic, [*cues(words, topic[1], dimension), *stakes(words, topic[1], dimension)])

    def _about(self, topic: Topic, found: Iterable[Cue]) -> list[Cue]:
        return [cue for cue in found if not cue.subjects or topic[0] in map(self.subject, cue.subjects)]

    def sightings(self, established: Collection[Topic]) -> Iterator[Sighting]:
        """One for each attribute shown. Where a clip gives two values, it ends on the later."""
        latest = {self.topic(value): value for value in sorted(self.shown, key=lambda v: not v.is_implied)}
        for topic, value in latest.items():
            if topic and (topic in established or not value.is_implied):
                seen = Sighting(*topic, value.value, value.senses, self._quote(value.token))
                change, cause = self._account(seen, value, topic in established)
                yield replace(seen, change=change, reason=self._quote(cause) if cause else "")

    def _quote(self, word: Token) -> str:
        return (self.clip.prompt | self.clip.description)[word.passage][:_LONGEST_QUOTE]

    def _account(self, seen: Sighting, value: Value, is_known: bool) -> tuple[Change, Token | None]:
        """Only the prompt can make a change last. What the generator did unasked is drift."""
        topic = seen.subject, seen.attribute
        echoed = self._about(topic, echoes(tokens_of(self.clip.prompt), value))
        prompted = [*self.cues(topic, value.dimension), *echoed]
        wanted = [each for each in self.asked if self.topic(each) == topic or _is_spare(each, seen.attribute)]
        obeyed = [each for each in wanted if seen.agrees(replace(seen, senses=each.senses))]
        is_put_on = value.dimension == CLOTHES and any(each.is_news for each in obeyed)  # whatever the light
        is_unsure = is_hedged(value)
        # No light casts doubt on a first "her red hair".
        may_be_tinted = (is_known or value.token.i > value.noun.i) and not is_put_on
        passing = self._passing(value, topic, prompted, may_be_tinted)
        if passing and (not is_unsure or value.token.sentence.has(listed("seeming"))):
            return Change.TEMPORARY, passing
        if is_unsure:
            return Change.HEDGED, None
        for each in obeyed:
            if is_for_now(each.token.passage):
                return Change.TEMPORARY, each.token
            if is_request(each) and (each.value == NONE or each.is_news or not each.is_implied):
                return Change.EXPLAINED, each.token
        for cue in (cue for cue in prompted if cue.change is Change.EXPLAINED):
            aims = [each for each in wanted if _is_aim(each, cue)]
            if not aims or any(aim in obeyed for aim in aims):
                return Change.EXPLAINED, cue.word
        parts = tokens_of(self.clip.prompt), tokens_of(self.clip.description)
        if is_known and (hinted := self._about(topic, hints(*parts, value))):
            return hinted[0].change, hinted[0].word
        is_a_mood = value.dimension == "timbre" and (value.is_implied or is_listed(value.token, "moods"))
        return Change.HEDGED if is_known and is_a_mood else Change.UNEXPLAINED, None

    def _passing(self, value: Value, topic: Topic, prompted: list[Cue], may_be_tinted: bool) -> Token | None:
        """The word that makes a value hold only for now."""
        described = {word for each in self.shown for word in each.words[:-1] or each.words}
        incidental = self._about(topic, cues(tokens_of(self.clip.description), topic[1], value.dimension))
        if any(cue.change is Change.EXPLAINED for cue in prompted):  # hair is "tinted" at a salon too
            incidental = [cue for cue in incidental if not is_scenery(cue.word)]
        for cue in (*prompted, *incidental):
            is_apt = not is_scenery(cue.word) or (may_be_tinted and can_give(cue.word, value))
            is_outweighed = any(outweighs(other, cue) for other in prompted)
            if cue.change is Change.TEMPORARY and is_apt and cue.word not in described and not is_outweighed:
                return cue.word
        return None


def _is_spare(asked: Value, attribute: str) -> bool:
    """Whether it is a garment of no one in the cast, which anyone may take: "the admiral's red coat"."""
    is_an_extras = asked.subject[0].islower() or "'s " in asked.subject
    return asked.dimension == CLOTHES and asked.attribute == attribute and is_an_extras


def _is_aim(value: Value, cue: Cue) -> bool:
    """Whether a value is what a change is to, as "red" is in "dyes her black hair red"."""
    is_old = value.value == NONE or (value.token.i <= value.noun.i and whose.is_owned(value.noun))
    return value.token.sentence is cue.word.sentence and not is_old


def is_request(value: Value) -> bool:
    """Whether a prompt's value is meant to stand. Anyone may wear other clothes, but not other eyes."""
    return (
        value.is_news or value.dimension in (CLOTHES, value.attribute, "hair", "beard") or value.value == NONE
    )
