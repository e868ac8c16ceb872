"""What a generator needs to be told before a clip: the facts in force for those whom its prompt names."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import zip_longest

from canon_store import Change, Fact
from continuity_ls.memory import limits
from continuity_ls.memory.appearance.vocabulary import GARMENTS
from continuity_ls.memory.clips import read_clip, tokens_of
from continuity_ls.memory.memory import Memory
from continuity_ls.memory.observing import identity_record
from continuity_ls.memory.roster import Roster
from continuity_ls.memory.values import CLOTHES, NONE
from continuity_ls.memory.viewing import Viewing, is_request
from continuity_ls.project.records import Record
from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Kind

_PIECE = re.compile(r"[A-Za-z]{1,8}|\d{1,3}|\S")
_FIRST = (
    "life",
    "hair colour",
    "eye colour",
    "hair",
    "voice",
    "hand",
    "scar",
    "beard",
)  # under a tight budget
_WORN = frozenset({*GARMENTS.values(), "outfit", "shoes"})
_DIMENSIONS = {"voice pitch": "pitch", "voice timbre": "timbre", "beard colour": "hair_colour"}


@dataclass(frozen=True, slots=True)
class Intent:
    """Something that a prompt means to change."""

    subject: str
    attribute: str
    value: str | None  # None if the prompt does not say to what
    lasting: bool


def context(
    memory: Memory,
    prompt: str,
    budget: int = limits.TOKEN_BUDGET,
    at: str | None = None,
    branch: str | None = None,
) -> Record:
    limits.require("prompt", prompt)
    roster = memory.roster()
    viewing = Viewing.of(read_clip(prompt, "", roster), roster)
    subjects = _subjects(viewing, memory)
    facts = memory.in_force(subjects, at, branch, extras=True)
    intents = {(intent.subject, intent.attribute): intent for intent in _intents(viewing, facts)}
    chosen: dict[str, list[tuple[Fact, str]]] = defaultdict(list)
    for fact in _by_need(facts, subjects):
        chosen[fact.subject].append((fact, _worded(fact, intents.get((fact.subject, fact.attribute)))))
        if count_tokens(_text(chosen)) > budget:
            chosen[fact.subject].pop()
    kept, text = [fact for own in chosen.values() for fact, _ in own], _text(chosen)
    return {
        "subjects": [identity_record(known) for known in viewing.identities.values()],
        "location": _location(viewing, roster),
        "changes": [asdict(intent) for intent in intents.values()],
        "facts": [
            {
                "subject": f.subject,
                "attribute": f.attribute,
                "value": f.value,
                "evidence": [memory.cited(f.evidence[0])],
            }
            for f in kept
        ],
        "omitted": len(facts) - len(kept),
        "tokens": count_tokens(text),
        "text": text,
    }


def count_tokens(text: str) -> int:
    """An estimate, since each model has a tokenizer of its own."""
    return max(len(_PIECE.findall(text)), math.ceil(len(text) / 4))


def _subjects(viewing: Viewing, memory: Memory) -> list[str]:
    """Those whom the prompt names, then things with no name, such as "dragons", that it speaks of."""
    named = [known.entity for known in viewing.identities.values() if known.entity]
    nouns = {
        form for word in tokens_of(viewing.clip.prompt) if word.is_noun for form in (word.low, word.lemma)
    }
    stated = (fact.subject for fact in memory.written.canon.facts())
    return list(
        dict.fromkeys([*named, *(name for name in stated if name.lower().removeprefix("the ") in nouns)])
    )


def _intents(viewing: Viewing, facts: list[Fact]) -> Iterator[Intent]:
    for fact in facts:
        is_worn = fact.attribute in _WORN
        dimension = CLOTHES if is_worn else _DIMENSIONS.get(fact.attribute, fact.attribute.replace(" ", "_"))
        for cue in viewing.cues((fact.subject, fact.attribute), dimension):
            if cue.change is Change.EXPLAINED and not is_worn:
                yield Intent(fact.subject, fact.attribute, None, lasting=True)
    held = {(fact.subject, fact.attribute): fact.value for fact in facts}
    for value in viewing.asked:
        if (topic := viewing.topic(value)) and held.get(topic) != value.value:
            changes = {cue.change for cue in viewing.cues(topic, value.dimension)}
            if changes or is_request(value):
                yield Intent(*topic, value.value, lasting=Change.TEMPORARY not in changes)


def _by_need(facts: list[Fact], subjects: list[str]) -> list[Fact]:
    """Each subject's most telling fact, then each one's second, and so on."""

    def rank(fact: Fact) -> int:
        return next((n for n, start in enumerate(_FIRST) if fact.attribute.startswith(start)), len(_FIRST))

    own = (sorted((fact for fact in facts if fact.subject == subject), key=rank) for subject in subjects)
    return [fact for row in zip_longest(*own) for fact in row if fact]


def _worded(fact: Fact, intent: Intent | None) -> str:
    """A generator that was told the old value would not make the change."""
    if intent is None:
        return _phrase(fact.attribute, fact.value)
    if intent.value is None:
        return f"{fact.attribute} changes from {fact.value}"
    return f"{_phrase(fact.attribute, intent.value)} ({'was' if intent.lasting else 'usually'} {fact.value})"


def _phrase(attribute: str, value: str) -> str:
    """As a prompt would put it: "red hair", "wool coat", "no glasses"."""
    part, _, dimension = attribute.partition(" ")
    if value in ("yes", NONE):
        return attribute if value == "yes" else f"no {attribute}"
    if (
        attribute in _WORN
        or attribute.removesuffix("s") in value.split()
        or value in ("bald", "bearded", "clean-shaven")
    ):
        return value
    if part in ("hair", "eye", "voice", "beard") and dimension:
        return f"{value} {'eyes' if part == 'eye' else part}"
    return f"{attribute} {value}"


def _text(chosen: dict[str, list[tuple[Fact, str]]]) -> str:
    return "\n".join(
        f"{subject}: {', '.join(words for _, words in own)}" for subject, own in chosen.items() if own
    )


def _location(viewing: Viewing, roster: Roster) -> str | None:
    for word in tokens_of(viewing.clip.prompt):
        subject = viewing.subject(word.entity.name) if word.entity else None
        if subject and word.entity and Kind.PLACE in (roster.kind(subject), word.entity.kind):
            return subject
        is_within = word.dep == "pobj" and word.head.low in (
            "at",
            "in",
            "on",
            "inside",
            "through",
            "across",
            "into",
        )
        is_site = lexicon.category(word.lemma) in ("location", "object") or any(
            lexicon.is_a(word.lemma, kind, most=3) for kind in ("structure", "facility", "way", "vessel")
        )
        if is_within and is_site and word.lemma not in GARMENTS:
            return syntax.phrase(word).text
    return None
