"""What is denied to everyone, or to a whole kind: "nobody can fly", "magic does not work at night"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.readers.limits.bans import Rule, asserted, individual, noun_of, rule
from continuity_ls.reading.readers.limits.denials import NEGATORS, Denial, Manner, denial_at
from continuity_ls.reading.readers.limits.standing import is_about_some, is_standing
from continuity_ls.reading.readers.limits.terms import listed, terms_after
from continuity_ls.reading.signs import members
from continuity_ls.reading.tokens import Token

_WORKING = lexicon.words("deeds", "working")


@reads(NEGATORS)
def denied_to_a_kind(negator: Token) -> Iterator[Rule]:
    denial = denial_at(negator)
    if not (denial and denial.subject) or denial.terms.is_qualified or individual(denial.subject):
        return
    subject, terms = denial.subject, denial.terms
    kind, stance = kind_of(subject), asserted(denial.verb)
    if kind is None or stance is None or is_about_some(subject):
        return
    words = [subject, denial.last, *subject.kids("det", "compound", "amod")]
    is_undergone = bool(kind) and (denial.is_passive or _is_working(denial))
    for deed in _undergone(denial, subject) if is_undergone else _done(denial, subject, kind):
        if not is_standing(denial, deed, kind) or _is_anyones_guess(subject, deed, kind):
            continue
        is_by_magic = not is_undergone and Deed.at_work(kind).is_marvel
        binds = (
            ""
            if is_undergone
            or is_by_magic
            or deed.thing in listed("weather")
            or (kind == "dead" and deed.is_marvel)
            else kind
        )
        condition = terms.condition or (
            members("magic") if is_by_magic and not deed.is_marvel else frozenset()
        )
        found = rule(negator, words, stance, deed, binds)
        if deed.verb == "go without":
            yield found
            continue
        yield replace(found, condition=condition, needs=terms.needs, until=terms.until, at_work=is_undergone)


@reads(listed("breaking") | {"effect"})
def does_no_good(word: Token) -> Iterator[Rule]:
    """ "Spells fail in the rain", "magic has no effect on iron"."""
    subject, terms = syntax.subject(syntax.verb_of(word)), terms_after(word)
    is_denied = modes.stance(word).negated or word.word(-1) == "no"
    if subject and word.passage.in_bible and terms.condition and is_denied == (word.lemma == "effect"):
        deed = Deed.at_work(noun_of(subject))
        if deed.is_known and (stance := asserted(syntax.verb_of(word))):
            yield replace(
                rule(word, [subject, *terms.words], stance, deed), condition=terms.condition, at_work=True
            )


@reads(listed("blocking"))
def blocked(verb: Token) -> Iterator[Rule]:
    """ "Iron blocks magic"."""
    for bar, thing in product(syntax.actors(verb), syntax.patients(verb)):
        deed = Deed.at_work(noun_of(thing))
        if verb.passage.in_bible and deed.is_known and modes.stance(verb).is_so:
            yield replace(
                rule(verb, [bar, thing], modes.stance(verb), deed),
                condition=frozenset({bar.lemma}),
                at_work=True,
            )


def kind_of(subject: Token) -> str | None:
    """Whom a subject binds: "" for everyone, None if it is no kind."""
    if subject.low in listed("anybody") or subject.lemma in listed("anybody"):
        return ""
    if subject.tag == "PRP" or subject.is_supplied:
        return (noun_of(subject) or None) if subject.passage.in_bible else None
    is_nominal = subject.tag[:2] in ("NN", "JJ") or subject.tag == "VBG"
    return noun_of(subject) if is_nominal and not subject.child("poss", "relcl", "acl") else None


def _is_anyones_guess(subject: Token, deed: Deed, kind: str) -> bool:
    """In a long note, "they" and "it" are seldom what the heading names."""
    is_loose = (subject.tag == "PRP" or subject.is_supplied) and is_discursive(subject.passage)
    return is_loose and not (deed.is_marvel or kind in listed("beings"))


def is_one_thing(subject: Token) -> bool:
    """ "The ship" or "the Heron", as against "ships", "no ship" or "the Stranger"."""
    if subject.is_plural:
        return False
    if subject.entity and subject.entity.is_named:
        return subject.entity.kind in (Kind.THING, Kind.PLACE)
    is_definite = any(word.low == "the" for word in subject.kids("det"))
    return is_definite and lexicon.category(subject.lemma) in ("artifact", "location", "object", "group")


def _is_working(denial: Denial) -> bool:
    return denial.verb.lemma in _WORKING and denial.acts[0][1] is None


def _done(denial: Denial, subject: Token, kind: str) -> Iterator[Deed]:
    """What "trolls cannot swim" or "it never rains" rules out."""
    is_once = denial.manner is Manner.DOES_NOT and (denial.is_past or is_one_thing(subject))
    for deed in denial.deeds:
        if not (subject.passage.in_bible or _is_general(subject, deed, kind)):
            continue
        if deed.verb in listed("weather"):
            yield Deed("", deed.verb)
        elif (revived := Deed.named(deed.verb, kind)).is_marvel and kind == "dead":
            yield revived
        elif deed.is_vague and denial.terms.needs:
            yield from (Deed("go without", need) for need in sorted(denial.terms.needs))
        elif not is_once and (deed.verb or not is_one_thing(subject)) and _is_definite(deed, kind):
            yield deed


def _is_definite(deed: Deed, kind: str) -> bool:
    return not deed.is_vague or (deed.verb in listed("common") and kind in listed("beings"))


def _is_general(subject: Token, deed: Deed, kind: str) -> bool:
    """Whether prose speaks of how the world works, rather than of how things happen to be."""
    is_bare = all(word.low in ("no", "a") for word in subject.kids("det", "nummod")) and subject.tag != "PRP"
    return is_bare and (
        deed.is_marvel or (kind in listed("beings") and deed.verb not in listed("passing_deeds"))
    )


def _undergone(denial: Denial, subject: Token) -> Iterator[Deed]:
    """What "phones do not work" or "no fire is ever lit" rules out."""
    verb, is_working = denial.verb.lemma, _is_working(denial)
    if (
        (verb in listed("vague") and verb not in _WORKING)
        or verb == "invent"
        or (denial.manner is Manner.DOES_NOT and not is_working)
    ):
        return
    for thing in map(noun_of, syntax.conjuncts(subject)):
        deed = Deed.at_work(thing) if is_working else Deed.named(verb, thing)
        is_general = (denial.terms.condition or deed.is_marvel) and not is_one_thing(subject)
        if subject.passage.in_bible or (is_working and is_general and deed.is_known):
            yield deed
