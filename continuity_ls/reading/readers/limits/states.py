"""States of a person that rule deeds out: vegetarian, illiterate, allergic, terrified, sober."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import BESIDES, LANGUAGES, Deed
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.readers.limits.banes import HARM
from continuity_ls.reading.readers.limits.bans import Limit, cited, individual
from continuity_ls.reading.readers.limits.denials import Manner
from continuity_ls.reading.readers.limits.terms import after, before, listed, terms_after, things_after
from continuity_ls.reading.signs import compound
from continuity_ls.reading.tokens import Token

_STATES: dict[str, list[str]] = lexicon.data("limits")["states"]
_DEGREES = ("more", "less", "almost", "nearly", "half")
_VICES = lexicon.groups("limits", "vices")


@reads({state.rpartition("-")[2] for state in _STATES})
def state_of_being(state: Token) -> Iterator[Limit]:
    if state.word(-1) in _DEGREES or state.word(-1) == state.word(1) == "as":
        return
    deeds = (Deed.named(*deed.split()) for deed in _STATES.get(compound(state), ()))
    yield from _limits(_holder(state), state, state, deeds)


@reads({"allergic", "allergy", "intolerant"})
def allergy(state: Token) -> Iterator[Limit]:
    to, named = state.beside(1), state.beside(-2 if state.word(-1) == "-" else -1)
    things, last = things_after(to) if to and to.low == "to" else ([named] if named else [], state)
    deeds = (Deed(_contact(thing.lemma), thing.lemma) for thing in things if lexicon.senses(thing.lemma))
    return (replace(limit, outcome=HARM) for limit in _limits(_holder(state), state, last, deeds))


def _contact(thing: str) -> str:
    return "embrace" if thing in listed("pets") else "eat"


@reads(listed("fearing"))
def phobia(state: Token) -> Iterator[Limit]:
    of = state.beside(1)
    if of and of.low == "of" and state.passage.in_bible:
        things, last = things_after(of)
        deeds = (Deed.named("embrace", thing.lemma) for thing in things)
        yield from (
            replace(limit, outcome=listed("fear")) for limit in _limits(_holder(state), state, last, deeds)
        )


@reads(listed("loathing"))
def loathing(verb: Token) -> Iterator[Limit]:
    if verb.passage.in_bible:
        things, last = things_after(verb)
        deeds = (
            Deed("enjoy", thing.lemma)
            for thing in things
            if lexicon.category(thing.lemma) in ("food", "plant")
        )
        yield from _limits(syntax.subject(verb), verb, last, deeds)


@reads({"sober"})
def sobriety(sober: Token) -> Iterator[Limit]:
    if sober.sentence.has({"year", "since", "month"}):
        yield from _limits(_holder(sober), sober, sober, [Deed.named("drink")])


@reads(listed("quitting"))
def given_up(verb: Token) -> Iterator[Limit]:
    """ "Gave up smoking years ago"."""
    habit = verb.beside(2 if verb.word(1) in ("up", "off") else 1)
    is_lasting = verb.passage.in_bible or verb.sentence.has({"ago", "year", "since"})
    if habit and habit.low in _VICES and is_lasting and verb.tag != "VBZ":
        yield from _limits(syntax.subject(verb), verb, habit, [Deed.named(_VICES[habit.low])])


@reads({"only", "but", "except"})
def one_language(only: Token) -> Iterator[Limit]:
    """ "Speaks only Welsh", "speaks nothing but Welsh"."""
    if only.low != "only" and (only.word(-1) != "nothing" and only.word(-2) != "no"):
        return
    verb = next((word for word in before(only)[:3] if word.lemma == "speak"), syntax.verb_of(only))
    known = [word for word in after(verb) if word.low in LANGUAGES]
    is_listed = only.passage.paragraph.label.lower().startswith("language")
    if known and (
        is_listed or (verb.lemma == "speak" and abs(only.i - verb.i) <= 3 and not verb.child("prep"))
    ):
        deed = Deed("speak", f"{BESIDES} {' or '.join(word.text.title() for word in known)}")
        subject = syntax.subject(verb)
        yield from _limits(
            (subject and syntax.possessor(subject)) or subject,
            verb,
            only if only.i > known[-1].i else known[-1],
            [deed],
        )


def _holder(state: Token) -> Token | None:
    """Who is in the state that a noun or adjective names."""
    lead = (word for word in before(state) if "-" not in (word.text, word.word(1)))
    if state.passage.in_bible and state.tag != "VBZ" and all(word.tag == "RB" for word in lead):
        return state  # it opens a note, and is about the note's subject
    if state.dep in ("amod", "compound") and state.head.is_noun:
        noun = state.head
        if individual(noun):
            return noun
        if lexicon.category(noun.lemma) != "person" and noun.lemma not in ("diet", "allergy"):
            return None
    for word in (state, *state.ancestors()):
        if word.dep == "appos" and individual(word.head):
            return word.head
        if word is state and state.child("nsubjpass"):
            return syntax.subject(state)
        if word.is_verb and word is not state and word.dep != "xcomp":
            is_said_of = word.lemma in listed("being") and state.dep not in ("nsubj", "poss", "pobj")
            return syntax.subject(word) if is_said_of else None
    return None


def _limits(who: Token | None, state: Token, last: Token, deeds: Iterable[Deed]) -> Iterator[Limit]:
    topic = state.passage.topic if who is state else None
    entity, stance, terms = topic or individual(who), modes.stance(state), terms_after(last)
    is_bygone = (
        stance.long_ago and state.lemma not in listed("quitting") and not state.sentence.has({"since"})
    )
    is_lapsed = any(word.lemma in listed("lapsed") for word in before(state)[:3]) or terms.is_qualified
    is_bygone |= bool(terms.condition) and syntax.verb_of(state).tag == "VBD"
    if not (who and entity and stance.is_so) or is_bygone or is_lapsed:
        return
    for deed in deeds:
        yield Limit(
            subject=entity.name,
            aspect=Manner.NEVER.value,
            value=str(deed),
            token=state,
            span=cited(who, state, last),
            stance=Stance(stance.frame),
            sure=(1 if topic else who.sure) * (1 if state.passage.in_bible else 0.9),
            deed=deed,
            until=terms.until,
            from_birth=state.lemma in listed("untaught") or state.sentence.has({"lifelong", "life"}),
        )
