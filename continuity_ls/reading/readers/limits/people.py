"""The limits of one of the cast: what they cannot do, never do, have given up, or are harmed by."""

from collections.abc import Iterator
from functools import partial

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed, compound
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.readers.limits.bans import Limit, asserted, individual, quoted
from continuity_ls.reading.readers.limits.denials import NEGATORS, Denial, Manner, denial_at
from continuity_ls.reading.readers.limits.terms import before, terms_after, things_after
from continuity_ls.reading.tokens import Token

_listed = partial(lexicon.words, "limits")
_STATES: dict[str, list[str]] = lexicon.data("limits")["states"]
_IN_PASSING = 0.75  # a denial in prose may be meant for the moment only


@reads(NEGATORS)
def denied_deed(negator: Token) -> Iterator[Limit]:
    denial = denial_at(negator)
    if denial is None or denial.is_passive or denial.terms.is_qualified:
        return
    who = denial.subject or _unspoken_subject(negator)
    entity, stance = individual(who), asserted(denial.verb)
    if not (who and entity and stance):
        return
    for deed in denial.deeds:
        if sure := _lastingness(denial, deed):
            yield Limit(
                subject=entity.name,
                aspect=denial.manner.value,
                value=" ".join((str(deed), *(word.text for word in denial.terms.words))),
                token=negator,
                span=quoted(*_from(who, negator), denial.verb, denial.last),
                stance=stance,
                sure=who.sure * sure,
                deed=deed,
                condition=denial.terms.condition,
                until=denial.terms.until,
                so_far=_is_so_far(denial),
                from_birth=_is_from_birth(denial),
            )


def _from(who: Token, negator: Token) -> tuple[Token, ...]:
    return (who, negator) if who.passage is negator.passage else (negator,)


def _unspoken_subject(negator: Token) -> Token | None:
    """In a note, a clause with no subject goes on about the last one."""
    earlier = (word for word in reversed(negator.passage.tokens[: negator.i]) if word.dep == "nsubj")
    return next(earlier, None) if negator.passage.in_bible else None


def _is_so_far(denial: Denial) -> bool:
    is_perfect = not denial.lead.isdisjoint({"had", "has", "have", "'ve", "'d"})
    is_for_life = denial.negator.sentence.has({"again"}) or (
        denial.negator.passage.in_bible
        and denial.verb.lemma not in ("speak", "talk", "smile", "laugh", "cry")
    )
    return denial.manner is not Manner.CANNOT and is_perfect and not is_for_life


def _is_from_birth(denial: Denial) -> bool:
    sentence = denial.negator.sentence
    return (
        sentence.has({"never"}) and sentence.has({"learn", "life", "lesson"}) and not sentence.has({"again"})
    )


def _lastingness(denial: Denial, deed: Deed) -> float:
    """The chance that a denial is meant for good, and not of one occasion."""
    if not deed.verb:
        return float(deed.thing in _listed("belongings") and denial.negator.passage.in_bible)
    if deed.verb in _listed("vague") or (denial.manner is Manner.DOES_NOT and _is_one_occasion(denial, deed)):
        return 0
    if denial.negator.passage.in_bible:
        return 1
    is_particular = any(thing and _is_particular(thing) for _, thing in denial.acts)
    if (
        is_particular
        or denial.terms.condition
        or denial.terms.until
        or denial.negator.sentence.has(_listed("passing"))
    ):
        return 0
    if denial.is_unlearnt or deed.is_skill:
        return 0.95
    if deed.verb in _listed("skills") or (deed.verb in ("eat", "drink", "carry") and deed.thing):
        is_emphatic = len(denial.acts) > 1 or denial.negator.sentence.has(_listed("emphasis"))
        is_present = denial.lead.isdisjoint({"could", "did", "had"}) and denial.verb.tag != "VBD"
        return 0.9 if is_emphatic or (is_present and not denial.negator.quoted) else _IN_PASSING
    return 0


def _is_one_occasion(denial: Denial, deed: Deed) -> bool:
    """ "Did not drive" is, but "does not drive" and "did not speak Dutch" are not."""
    is_past = denial.verb.tag in ("VBD", "VBN") or not denial.lead.isdisjoint({"did", "would", "will", "wo"})
    is_lasting = deed.thing.istitle() or denial.negator.sentence.has({"since", "year", "life"})
    return is_past and not is_lasting and not (denial.negator.passage.in_bible and deed.is_known)


def _is_particular(thing: Token) -> bool:
    is_definite = any(word.low in ("the", "this", "that") or word.dep == "poss" for word in thing.children)
    return is_definite and thing.lemma not in ("piano", "pianoforte", "name", "letter")


def _holder(state: Token) -> Token | None:
    """Who is in the state that a noun or adjective names."""
    for word in (state, *state.ancestors()):
        if word.dep == "appos" or (word is state and word.dep == "amod" and individual(word.head)):
            return word.head
        if word.is_verb:
            is_said_of = word.lemma in ("be", "have", "become", "remain", "go") and state.dep not in (
                "nsubj",
                "poss",
            )
            is_modifier = (
                state.dep in ("amod", "compound") and state.head.is_noun and state.head.lemma != "diet"
            )
            is_aside = (
                is_modifier
                and lexicon.category(state.head.lemma) != "person"
                and state.head.lemma != "allergy"
            )
            return syntax.subject(word) if is_said_of and not is_aside else None
    return None


def _limits(
    who: Token | None, state: Token, last: Token, deeds: list[Deed], *, is_bane: bool = False
) -> Iterator[Limit]:
    entity, stance, terms = individual(who), modes.stance(state), terms_after(last)
    is_bygone = stance.long_ago and state.lemma not in _listed("quitting")
    is_lapsed = state.sentence.has(_listed("lapsed")) or terms.is_qualified
    if not (who and entity and stance.is_so) or is_bygone or is_lapsed:
        return
    for deed in deeds:
        yield Limit(
            subject=entity.name,
            aspect=Manner.NEVER.value,
            value=str(deed),
            token=state,
            span=quoted(who, state, last),
            stance=Stance(stance.frame),
            sure=who.sure * (1 if state.passage.in_bible else 0.9),
            deed=deed,
            until=terms.until,
            is_bane=is_bane,
        )


@reads({state.rpartition("-")[2] for state in _STATES})
def state_of_being(state: Token) -> Iterator[Limit]:
    """ "Vegetarian", "teetotal", "illiterate"."""
    deeds = [Deed.named(*deed.split()) for deed in _STATES.get(compound(state), ())]
    yield from _limits(_holder(state), state, state, deeds)


@reads({"allergic", "allergy", "intolerant"})
def allergy(state: Token) -> Iterator[Limit]:
    to, named = state.beside(1), state.beside(-1)
    things, last = (
        things_after(to) if to and to.low == "to" else ([named] if named and named.is_noun else [], state)
    )
    deeds = [Deed("eat", thing.lemma) for thing in things]
    yield from _limits(_holder(state), state, last, deeds, is_bane=True)


@reads(_listed("fearing"))
def phobia(state: Token) -> Iterator[Limit]:
    of = state.beside(1)
    if of and of.low == "of" and state.passage.in_bible:
        things, last = things_after(of)
        yield from _limits(_holder(state), state, last, [Deed("brave", thing.lemma) for thing in things])


@reads(_listed("quitting"))
def given_up(verb: Token) -> Iterator[Limit]:
    """ "Gave up smoking years ago", "sober since 2009"."""
    is_lasting = verb.passage.in_bible or verb.sentence.has({"ago", "year", "since"})
    particle = verb.beside(1) if verb.word(1) in ("up", "off") else verb
    habit = particle.beside(1) if particle else None
    if verb.low == "sober" and verb.sentence.has({"year", "since", "month"}):
        yield from _limits(_holder(verb), verb, verb, [Deed.named("drink")])
    elif (
        is_lasting
        and habit
        and verb.tag != "VBZ"
        and (vice := lexicon.groups("limits", "vices").get(habit.low))
    ):
        is_tried = any(word.lemma in ("try", "want", "keep") for word in before(verb))
        yield from _limits(None if is_tried else syntax.subject(verb), verb, habit, [Deed.named(vice)])
