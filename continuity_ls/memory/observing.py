"""Compares what a clip shows with canon, and remembers it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from canon_store import Change, Ruling, Verdict
from canon_store.sightings import PROMOTE_AFTER, Sighting, Topic, consistency
from continuity_ls.memory import limits
from continuity_ls.memory.clips import Clip, read_clip
from continuity_ls.memory.cues import Cue, cues, is_for_now, is_hedged
from continuity_ls.memory.identities import identities
from continuity_ls.memory.memory import Memory
from continuity_ls.memory.roster import Identity, Roster
from continuity_ls.memory.values import CLOTHES, NONE, TIE, Value, values_in
from continuity_ls.project.records import Record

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
        wanted = [
            each
            for each in self.asked
            if self.topic(each) == topic and not (each.is_implied and each.value != NONE)
        ]
        obeyed = [each for each in wanted if seen.agrees(replace(seen, senses=each.senses))]
        is_against = bool(wanted) and not obeyed
        for cue in (*prompted, *self.cues(topic, value.dimension, in_prompt=False)):
            if cue.change is Change.TEMPORARY and not (is_against and cue.subject and cue in prompted):
                return Change.TEMPORARY, quotes[cue.passage]
        if is_hedged(value):
            return Change.HEDGED, ""
        for each in obeyed:
            if is_for_now(each.token.passage):
                return Change.TEMPORARY, quotes[each.token.passage]
            if is_request(each):
                return Change.EXPLAINED, quotes[each.token.passage]
        lasting = [cue for cue in prompted if cue.change is Change.EXPLAINED]
        return (
            (Change.EXPLAINED, quotes[lasting[0].passage])
            if lasting and not is_against
            else (Change.UNEXPLAINED, "")
        )


def is_request(value: Value) -> bool:
    """Whether a prompt's value is meant to stand. Anyone may wear other clothes, but not other eyes."""
    return (
        value.is_news or value.dimension in (CLOTHES, value.attribute, "hair", "beard") or value.value == NONE
    )


def observe(
    memory: Memory,
    clip_id: str,
    prompt: str,
    text: str,
    promote_after: int = PROMOTE_AFTER,
    byte_budget: int | None = None,
) -> Record:
    limits.require("id", clip_id, limits.LONGEST_ID)
    limits.require("prompt", prompt, may_be_blank=True)
    limits.require("text", text)
    # All reading comes first, so that writers wait on each other for as little as can be.
    clip, declared = read_clip(prompt, text, memory.roster()), memory.written.declared
    with memory.store.writing() as ledger:
        if byte_budget:
            ledger.set_budget(byte_budget)
        roster = Roster(memory.engine.story.cast, ledger.subjects())
        viewing, is_again = Viewing.of(clip, roster), ledger.turn_of(clip_id) is not None
        stored = {(roster.known_as(subject), attribute) for subject, attribute in ledger.topics()}
        seen = [replace(s, promote_after=promote_after) for s in viewing.sightings({*declared, *stored})]
        names = {each.subject: viewing.aliases.get(each.subject, ()) for each in seen}
        tracks = ledger.record(clip_id, seen, memory.baseline(roster), names)
        verdicts, (size, budget) = ledger.verdicts(), ledger.usage()
    own = {
        topic: r for topic, track in tracks.items() for r in track if r.observation.value.source == clip_id
    }
    rulings = [own[roster.known_as(each.subject), each.attribute] for each in seen]
    read = {value.token.passage for value in viewing.shown if viewing.topic(value)}
    return {
        "id": clip_id,
        "replaced": is_again,
        "identities": [identity_record(known) for known in viewing.identities.values()],
        "report": [ruling_record(ruling, memory) for ruling in rulings],
        "unread": [quote for passage, quote in clip.description.items() if passage not in read],
        "scores": _scores(verdicts) | {"clip": consistency(Counter(ruling.verdict for ruling in rulings))},
        "store": {"bytes": size, "budget": budget},
    }


def rehearse(memory: Memory, text: str) -> list[Ruling[Sighting]]:
    """The rulings that a text would get as its own prompt, with nothing stored and nothing promoted."""
    roster = memory.roster()
    viewing = Viewing.of(read_clip("", text, roster), roster)
    viewing = replace(viewing, clip=replace(viewing.clip, prompt=viewing.clip.description))
    tracks = memory.tracks({known.entity for known in viewing.identities.values() if known.entity})
    earlier = [ruling.observation.value for track in tracks.values() for ruling in track]
    seen = [replace(each, promote_after=0) for each in viewing.sightings({*memory.written.declared, *tracks})]
    ruled = memory.baseline(roster).tracks([*earlier, *seen])
    return [ruled[roster.known_as(each.subject), each.attribute][-1] for each in seen]


def identity_record(known: Identity) -> Record:
    return {
        "mention": known.mention,
        "entity": known.entity,
        "method": known.method,
        "confidence": known.confidence,
    }


def ruling_record(ruling: Ruling[Sighting], memory: Memory) -> Record:
    seen = ruling.observation.value
    return {
        "entity": seen.subject,
        "attribute": seen.attribute,
        "value": seen.value,
        "status": ruling.verdict.value,
        "detail": _detail(ruling, memory),
    }


def _detail(ruling: Ruling[Sighting], memory: Memory) -> str:
    seen = ruling.observation.value
    held = "nothing"
    if ruling.canon:
        known = ruling.canon.value
        source = (
            f"clip {known.source}"
            if known.turn
            else memory.written.latest[known.subject, known.attribute].evidence[0].source
        )
        held = f"“{known.value}” ({source})"
    return {
        Verdict.NEW: "First seen here, and now canon.",
        Verdict.CONSISTENT: f"Agrees with {held}.",
        Verdict.EXPECTED: f"Replaces {held}, as the prompt explains: “{seen.reason}”",
        Verdict.TEMPORARY: f"Only for now: “{seen.reason}” Canon still has {held}.",
        Verdict.AMBIGUOUS: f"The description is unsure. Canon still has {held}.",
        Verdict.DRIFT: f"Canon has {held}, and the prompt does not ask for this change.",
        Verdict.PROMOTED: f"Replaces {held}, after {len(ruling.run)} drifts in a row to this value.",
    }[ruling.verdict]


def _scores(verdicts: Mapping[str, Counter[Verdict]]) -> Record:
    attributes = {attribute: consistency(verdicts[attribute]) for attribute in sorted(verdicts)}
    return {"overall": consistency(sum(verdicts.values(), Counter())), "attributes": attributes}
