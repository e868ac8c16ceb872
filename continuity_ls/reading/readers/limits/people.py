"""The limits of one of the cast: what they cannot do, or never do."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.readers.limits.bans import Limit, asserted, cited, individual
from continuity_ls.reading.readers.limits.denials import NEGATORS, Denial, Manner, denial_at
from continuity_ls.reading.readers.limits.standing import is_standing
from continuity_ls.reading.readers.limits.terms import before, listed
from continuity_ls.reading.tokens import Token

_IN_PASSING = 0.75  # a denial in prose may be meant for the moment only


@reads(NEGATORS)
def denied_deed(negator: Token) -> Iterator[Limit]:
    denial = denial_at(negator)
    if denial is None or denial.is_passive or denial.terms.is_qualified:
        return
    who = (
        denial.subject
        if denial.subject and (denial.subject.entity or not denial.subject.is_supplied)
        else _unspoken_subject(negator)
    )
    if who and (stance := asserted(denial.verb)):
        for each in syntax.conjuncts(who) if negator.low == "neither" else [_person(who)]:
            yield from _limits(denial, each, stance)


def _person(subject: Token) -> Token:
    """Ada, for the fingers in "she drummed with fingers that had never learned to play"."""
    if lexicon.category(subject.lemma) != "body" or subject.is_named:
        return subject
    earlier = (word for word in before(subject) if word.is_named)
    return syntax.possessor(subject) or next(earlier, subject)


def _limits(denial: Denial, who: Token, stance: Stance) -> Iterator[Limit]:
    if not (entity := individual(who)):
        return
    negator = denial.negator
    for deed in denial.deeds:
        if is_standing(denial, deed) and (sure := _lastingness(denial, deed)):
            yield Limit(
                subject=entity.name,
                aspect=denial.manner.value,
                value=" ".join((str(deed), *(word.text for word in denial.terms.words))),
                token=negator,
                span=cited(who, negator, denial.verb, denial.last),
                stance=stance,
                sure=who.sure * sure,
                deed=deed,
                condition=denial.terms.condition,
                needs=denial.terms.needs,
                until=denial.terms.until,
                so_far=_is_so_far(denial),
                from_birth=_is_from_birth(denial, deed),
            )


def _unspoken_subject(negator: Token) -> Token | None:
    """In a note, a clause with no subject goes on about the last one."""
    earlier = (
        word
        for word in reversed(negator.passage.tokens[: negator.i])
        if word.dep in ("nsubj", "ROOT", "attr") and word.entity
    )
    return next(earlier, None) if negator.passage.in_bible else None


def _is_so_far(denial: Denial) -> bool:
    is_perfect = (
        not denial.lead.isdisjoint({"had", "has", "have", "'ve", "'d"}) and denial.negator.low != "no"
    )
    is_for_life = denial.negator.sentence.has({"again"}) or (
        denial.negator.passage.in_bible
        and denial.verb.lemma not in ("speak", "talk", "smile", "laugh", "cry")
    )
    return (
        denial.manner is not Manner.CANNOT and is_perfect and not is_for_life
    ) or denial.negator.sentence.has({"yet"})


def _is_from_birth(denial: Denial, deed: Deed) -> bool:
    """Nobody loses a language, or forgets how to swim."""
    sentence = denial.negator.sentence
    is_lifelong = sentence.has({"never"}) and (
        sentence.has({"learn", "life", "lesson", "taught", "teach"}) or denial.manner is Manner.CANNOT
    )
    is_whole = deed.verb == "swim" or len(denial.acts) > 1 or sentence.has({"note", "word"})
    is_kept = deed.is_linguistic or (denial.manner is Manner.CANNOT and is_whole)
    return (is_lifelong or is_kept) and not sentence.has({"again", "since", "anymore", "forget"})


def _lastingness(denial: Denial, deed: Deed) -> float:
    """The chance that a denial is meant for good, and not of one occasion."""
    if not deed.verb:
        return float(deed.thing in listed("belongings") and denial.negator.passage.in_bible)
    if deed.is_vague or (denial.manner is Manner.DOES_NOT and _is_one_occasion(denial, deed)):
        return 0
    if denial.negator.passage.in_bible:
        return float(
            deed.is_known or bool(deed.thing) or denial.manner is Manner.CANNOT or not denial.is_past
        )
    is_particular = any(thing and _is_particular(thing) for _, thing in denial.acts)
    if (
        is_particular
        or denial.terms.condition
        or denial.terms.until
        or denial.negator.sentence.has(listed("passing"))
    ):
        return 0
    if deed == Deed("eat") and "ever" in denial.lead:
        return _IN_PASSING
    if deed.is_skill or (denial.is_unlearnt and deed.verb in listed("skills")):
        return 0.95
    if (
        deed.verb in listed("skills")
        or deed.is_marvel
        or (
            deed.verb in ("eat", "drink", "carry")
            and lexicon.category(deed.thing) in ("food", "plant", "animal", "artifact")
        )
    ):
        is_emphatic = len(denial.acts) > 1 or denial.negator.sentence.has(listed("emphasis"))
        return 0.9 if is_emphatic or not (denial.is_past or denial.negator.quoted) else _IN_PASSING
    return 0


def _is_one_occasion(denial: Denial, deed: Deed) -> bool:
    """ "Did not drive" is, but "does not drive" and "did not speak Dutch" are not."""
    is_past = denial.is_past or not denial.lead.isdisjoint({"will", "wo"})
    is_abstinence = {"drink", "smoke"} <= {verb.lemma for verb, _ in denial.acts}
    is_lasting = (
        deed.thing.istitle()
        or is_abstinence
        or any(
            sentence.has({"since", "life", "never"})
            for sentence in denial.negator.passage.sentences[denial.negator.sentence.index :][:2]
        )
    )
    return (
        is_past
        and not is_lasting
        and not (denial.negator.passage.in_bible and (deed.is_known or not denial.is_past))
    )


def _is_particular(thing: Token) -> bool:
    is_definite = any(word.low in ("the", "this", "that") or word.dep == "poss" for word in thing.children)
    return is_definite and thing.lemma not in ("piano", "pianoforte", "name", "letter")
