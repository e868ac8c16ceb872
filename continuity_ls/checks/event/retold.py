"""A deed that is retold with another doer, place, means, number or outcome, or is denied."""

from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.checks.event.occasions import first_telling
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.events.details import CAUSE, DOERS, WHO, Detail, Sort, details
from continuity_ls.reading.readers.events.tellings import Retelling, Telling, listed, telling
from continuity_ls.story.chronology import where
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_MEANS = lexicon.groups("events", "means")
_PRONOUNS = frozenset({"i", "you", "he", "she", "it", "who", "me", "him", "her"})
_BY_ROLE = 0.85  # "the vicar" may yet be the one who was named


class Difference(NamedTuple):
    question: str
    here: Detail
    there: Detail

    @property
    def sure(self) -> float:
        return min(self.here.sure, self.there.sure) * (1 if self.here.sort is self.there.sort else _BY_ROLE)


@each_history(Retelling)
def retold(story: Story, history: list[Retelling]) -> Iterator[Conflict]:
    for claim in history:
        later = claim.telling
        if claim.stance.trust and not claim.stance.hedged and (found := first_telling(story, later)):
            first, chance = found
            differences = _differences(story, first, later)
            if difference := max(differences, key=lambda each: each.sure, default=None):
                yield _conflict(claim, first, difference, chance)


def _differences(story: Story, first: Telling, later: Telling) -> Iterator[Difference]:
    known, told = details(first), details(later)
    doers = [{word for doer in side.get(WHO, ()) for word in doer.words} for side in (known, told)]
    is_same_doer = bool(doers[0] & doers[1])
    is_denied = modes.stance(later.verb).negated
    is_reversed = (first.verb.lemma in listed("losing")) != (later.verb.lemma in listed("losing"))
    if is_denied or is_reversed:
        if is_same_doer and is_denied != is_reversed and (is_reversed or _is_flat_denial(later, told)):
            yield Difference("outcome", _deed(later), _deed(first))
        return
    for question, answers in told.items():
        pairs = [(here, there) for here in answers for there in known.get(question, ())]
        if pairs and all(_exclude(story, here, there) for here, there in pairs):
            yield Difference(question, *pairs[0])
    means = [_MEANS.get(each.verb.lemma) for each in (first, later)]
    if later.deed == "destroy" and all(means) and means[0] != means[1]:
        yield Difference("outcome", _deed(later), _deed(first))


def _is_flat_denial(later: Telling, told: dict[str, list[Detail]]) -> bool:
    """Not "he did not break it with that". People deny things in speech, so only narration counts."""
    return later.is_decisive and told.keys() == {WHO} and not later.verb.quoted


def _deed(told: Telling) -> Detail:
    return Detail(frozenset({told.verb.lemma}), Span.over(told.verb, *told.verb.kids("aux", "neg", "prt")))


def _exclude(story: Story, here: Detail, there: Detail) -> bool:
    """Whether two answers cannot both be right. "The vicar" may be Anthea, and a spear is a weapon."""
    if {here.sort, there.sort} == {Sort.NAME, Sort.ROLE}:
        name, role = (here, there) if here.sort is Sort.NAME else (there, here)
        return _is_someone_else(story, min(name.words), role)
    pairs = ((a, b) for a in here.words for b in there.words)
    return not any(lexicon.is_a(a, b, most=2) or lexicon.is_a(b, a, most=2) for a, b in pairs)


def _is_someone_else(story: Story, name: str, role: Detail) -> bool:
    """A role is another's if its paragraph names both, or if the notes know the name without it."""
    beside = (word.entity for word in role.span.passage.tokens if word.entity and word.tag == "NNP")
    if any(entity.name == name for entity in beside):
        return True
    entity = story.entity(name)
    return bool(entity and entity.in_bible) and not story.with_all(Mention(name), *role.words)


def _conflict(claim: Retelling, first: Telling, difference: Difference, chance: float) -> Conflict:
    question, here, there = difference
    trust = (claim.stance.trust, modes.stance(first.verb).trust)
    surest = min(difference.sure, *trust, *(told.target.sure or 1 for told in (first, claim.telling)))
    return Conflict(
        code=Code.EVENT,
        message=_message(first, claim.telling, difference),
        at=_joined(claim.span, here.span),
        evidence=(_joined(syntax.clause(first.verb), there.span),),
        confidence=chance * surest,
        subject=first.about,
        point=f"{first.deed}, {question}: {here.text}, not {there.text}",
        proposals=(
            *_proposal(claim.telling, difference, Keep.BIBLE),
            *_proposal(first, Difference(question, there, here), Keep.PROSE),
        ),
    )


def _joined(one: Span, other: Span) -> Span:
    return Span(one.passage, min(one.start, other.start), max(one.end, other.end))


def _message(first: Telling, later: Telling, difference: Difference) -> str:
    question, here, there = difference
    elsewhere = where(first.verb, later.verb)
    noun = first.target.low if first.target.is_noun else first.about
    what = first.about if first.is_named else f"the {noun}" if noun else "it"
    verb = " ".join(filter(None, (later.verb.low, syntax.particle(later.verb))))
    if question in (WHO, CAUSE, DOERS) and later.verb.tag != "VBG":
        did = f"had {verb}" if later.verb.tag == "VBN" else verb
        return f"{here.text} {did} {what} here, but it was {there.text} {elsewhere}."
    return f"The account of {what} says “{here.text}” here, but “{there.text}” {elsewhere}."


def _proposal(wrong: Telling, difference: Difference, keep: Keep) -> Iterator[Proposal]:
    question, old, new = difference

    def still_read(passage: Passage) -> bool:
        told = (telling(word) for word in passage.tokens if word.lemma == wrong.verb.lemma)
        return any(each and question in details(each) for each in told)

    # A pronoun cannot simply be carried over to another place.
    if question != "outcome" and _PRONOUNS.isdisjoint(side.span.text.lower() for side in (old, new)):
        yield reword(old.span, new.span.text if new.sort is Sort.NAME else new.text, keep, still_read)
