"""What a clip shows of whom, and what its prompt says that would account for it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from canon_store import Change
from canon_store.sightings import Sighting, Topic
from continuity_ls.memory.clips import Clip
from continuity_ls.memory.cues import Cue, cues, is_for_now, is_hedged
from continuity_ls.memory.identities import identities
from continuity_ls.memory.roster import Identity, Roster
from continuity_ls.memory.values import CLOTHES, NONE, TIE, Value, values_in
from continuity_ls.reading.readers.traits.describing import is_possessive, opener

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
            known.entity: {e.name, *e.aliases}
            for e, known in found.items()
            if known.entity and known.method in sure and e.is_named
        }
        asked, shown = (
            [value for passage in part for value in values_in(passage)]
            for part in (clip.prompt, clip.description)
        )
        return cls(clip, {entity.name: known for entity, known in found.items()}, aliases, asked, shown)

    def subject(self, name: str | None) -> str | None:
        return self.identities[name].entity if name in self.identities else None

    def topic(self, value: Value) -> Topic | None:
        subject, other = self.subject(value.subject), value.attribute.removeprefix(TIE)
        attribute = f"{TIE}{self.subject(other) or other}" if other != value.attribute else other
        return (subject, attribute) if subject else None

    def cues(self, topic: Topic, dimension: str, in_prompt: bool = True) -> list[Cue]:
        passages = list(self.clip.prompt if in_prompt else self.clip.description)
        found = cues(passages, topic[1], dimension)
        return [cue for cue in found if cue.subject is None or self.subject(cue.subject) == topic[0]]

    def sightings(self, established: Collection[Topic]) -> Iterator[Sighting]:
        """One for each attribute shown. Where a clip gives two values, it ends on the later."""
        latest = {self.topic(value): value for value in sorted(self.shown, key=lambda v: not v.is_implied)}
        for topic, value in latest.items():
            if topic and (topic in established or not value.is_implied):
                quote = self.clip.description[value.token.passage][:_LONGEST_QUOTE]
                seen = Sighting(*topic, value.value, value.senses, quote)
                change, reason = self._account(seen, value)
                yield replace(seen, change=change, reason=reason[:_LONGEST_QUOTE])

    def _account(self, seen: Sighting, value: Value) -> tuple[Change, str]:
        """Only the prompt can make a change last. What the generator did unasked is drift."""
        topic, quotes = (seen.subject, seen.attribute), self.clip.prompt | self.clip.description
        prompted = self.cues(topic, value.dimension)
        for cue in (*prompted, *self.cues(topic, value.dimension, in_prompt=False)):
            if cue.change is Change.TEMPORARY:
                return Change.TEMPORARY, quotes[cue.passage]
        if is_hedged(value):
            return Change.HEDGED, ""
        wanted = [each for each in self.asked if self.topic(each) == topic]
        obeyed = [each for each in wanted if seen.agrees(replace(seen, senses=each.senses))]
        for each in obeyed:
            if is_for_now(each.token.passage):
                return Change.TEMPORARY, quotes[each.token.passage]
            if is_request(each) and (each.value == NONE or not each.is_implied):
                return Change.EXPLAINED, quotes[each.token.passage]
        for cue in prompted:
            aims = [each for each in wanted if _is_aim(each, cue)]
            if not aims or any(aim in obeyed for aim in aims):
                return Change.EXPLAINED, quotes[cue.passage]
        return Change.UNEXPLAINED, ""


def _is_aim(value: Value, cue: Cue) -> bool:
    """Whether a value is what a change is to, as "red" is in "dyes her black hair red"."""
    noun = next((word for step in range(4) if (word := value.token.beside(step)) and word.is_noun), None)
    start = opener(noun) if noun and (noun is not value.token or value.dimension == CLOTHES) else None
    return value.token.sentence is cue.word.sentence and not (start and is_possessive(start))


def is_request(value: Value) -> bool:
    """Whether a prompt's value is meant to stand. Anyone may wear other clothes, but not other eyes."""
    return (
        value.is_news or value.dimension in (CLOTHES, value.attribute, "hair", "beard") or value.value == NONE
    )
