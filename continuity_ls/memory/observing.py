"""Compares what a clip shows with canon, and remembers it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from canon_store import Ruling, Verdict
from canon_store.sightings import PROMOTE_AFTER, Sighting, consistency
from continuity_ls.memory import limits
from continuity_ls.memory.clips import read_clip
from continuity_ls.memory.memory import Memory
from continuity_ls.memory.roster import Identity, Roster
from continuity_ls.memory.viewing import Viewing
from continuity_ls.project.records import Record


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
        Verdict.DRIFT: f"Canon has {held}, and the prompt gives no cause for a change.",
        Verdict.PROMOTED: f"Replaces {held}, after {len(ruling.run)} drifts in a row to this value.",
    }[ruling.verdict]


def _scores(verdicts: Mapping[str, Counter[Verdict]]) -> Record:
    attributes = {attribute: consistency(verdicts[attribute]) for attribute in sorted(verdicts)}
    return {"overall": consistency(sum(verdicts.values(), Counter())), "attributes": attributes}
