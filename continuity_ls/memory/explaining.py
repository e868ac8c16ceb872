"""Why a fact is canon, and what it replaced, in plain words."""

from collections.abc import Iterator

from canon_store import MAIN, Evidence, Fact, Ruling
from canon_store.sightings import MOST_EVIDENCE, Sighting, Tenure, tenures
from continuity_ls.memory.memory import ClipEvidence, Memory, clip_names
from continuity_ls.project.records import Record
from continuity_ls.story import placing
from continuity_ls.workspace.errors import WorkspaceError


def explain(memory: Memory, about: str, attribute: str | None = None) -> Record:
    subject = memory.subject_named(about)
    facts = memory.facts([subject], extras=True)
    wanted = (attribute or "").casefold().replace("color", "colour").replace("_", " ").removesuffix("s")
    names = list(dict.fromkeys(fact.attribute for fact in facts))
    chosen = [name for name in names if wanted in name.casefold()]
    if attribute and not chosen:
        raise WorkspaceError(placing.unknown(f"fact about {subject} called", attribute, names))
    tracks, clips = memory.tracks([subject]), clip_names(facts)
    current = {fact.attribute: fact.value for fact in memory.in_force([subject], None, None, extras=True)}
    found: list[Record] = []
    for name in chosen:
        history = sorted(
            (f for f in facts if f.attribute == name), key=lambda f: (f.branch != MAIN, f.window.start)
        )
        records = [memory.record(fact, clips) for fact in history]
        lines = [
            f"{subject}, {name}: {current.get(name, 'nothing is in force now')}",
            *_story(memory, history, records),
            *_clips(tenures(tracks.get((subject, name), []))),
        ]
        found.append(
            {"attribute": name, "value": current.get(name), "explanation": lines, "history": records}
        )
    text = "\n\n".join("\n  ".join(each["explanation"]) for each in found)
    return {"subject": subject, "facts": found, "text": text or f"Nothing is established about {subject}."}


def _story(memory: Memory, history: list[Fact], records: list[Record]) -> Iterator[str]:
    for fact, record in zip(history, records, strict=True):
        first, *others = fact.evidence
        if isinstance(first, ClipEvidence):
            continue
        ended = (old for old in history if old.window.end == fact.window.start and old is not fact)
        replaced = next((f" in place of {old.value}" for old in ended), "")
        branch = f" on the branch {fact.branch}" if fact.branch != MAIN else ""
        given = f"The {'bible' if fact.authoritative else 'manuscript'} gives {fact.value}{replaced}{branch}"
        yield f"{given} ({record['since']}): {_where(memory, first)} “{first.quote}”."
        if again := [_where(memory, each) for each in others if not isinstance(each, ClipEvidence)]:
            yield f"It is borne out in {', '.join(again)}."


def _where(memory: Memory, evidence: Evidence) -> str:
    place = memory.cited(evidence)
    return (
        f"{place['file']} ({place['locator']})"
        if "locator" in place
        else f"{place['file']}:{place['start']['line']}"
    )


def _clips(held: list[Tenure]) -> Iterator[str]:
    for tenure in held:
        if tenure.ruling:
            yield _how_it_began(tenure.ruling)
        if again := tenure.support[tenure.founders :]:
            yield f"It was seen the same in {_listed(again)}."
    if drifts := [f"{each.value} in clip {each.source}" for each in held[-1].drifts[-MOST_EVIDENCE:]]:
        yield f"Drift that has not changed it: {', '.join(drifts)}."


def _how_it_began(ruling: Ruling[Sighting]) -> str:
    seen = ruling.observation.value
    if ruling.canon is None:
        return f"It was first seen as {seen.value} in clip {seen.source}: “{seen.quote}”"
    change = f"from {ruling.canon.value.value} to {seen.value}"
    if ruling.run:
        return (
            f"It drifted {change} in {_listed([drift.value for drift in ruling.run])}, and so was promoted."
        )
    return f"It changed {change} in clip {seen.source}, whose prompt says: “{seen.reason}”"


def _listed(seen: list[Sighting]) -> str:
    more = " and others" * (len(seen) > MOST_EVIDENCE)
    return f"clip{'s' * (len(seen) > 1)} {', '.join(each.source for each in seen[:MOST_EVIDENCE])}{more}"
