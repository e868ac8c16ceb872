"""Rules of any wording, kept as their own words: "the ferry never runs on Sundays"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.occasions import Occasion, occasion_in, occasion_outside
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.limits.bans import WORLD, Rule, asserted, cited, individual
from continuity_ls.reading.readers.limits.denials import NEGATORS, Manner, denial_at, plain_verb
from continuity_ls.reading.readers.limits.rules import kind_of
from continuity_ls.reading.readers.limits.standing import is_about_some
from continuity_ls.reading.readers.limits.terms import Terms, after, terms_after, things_after
from continuity_ls.reading.tokens import Token

_listed = partial(lexicon.words, "decrees")
_UNAIDED, _UNCONDITIONAL = lexicon.words("limits", "unaided"), lexicon.words("limits", "unconditional")
_EVERYWHERE = lexicon.words("limits", "everywhere")
_SURE = 0.85


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Decree(Rule):
    """A looser reading of a rule, which counts only where all its words come together again."""

    is_fact: ClassVar[bool] = False

    company: frozenset[str] = frozenset()  # lemmas that must all be in the clause
    occasion: Occasion | None = None  # when or how the deed is ruled out


@dataclass(frozen=True, slots=True)
class _Clause:
    cue: Token
    subject: Token
    verb: Token
    thing: Token | None
    terms: Terms
    occasion: Occasion | None
    is_passive: bool


@reads(NEGATORS)
def denied(negator: Token) -> Iterator[Decree]:
    denial = denial_at(negator) if _lays_down(negator) else None
    if not (denial and denial.subject) or denial.terms.is_qualified:
        return
    for verb, thing in denial.acts:
        occasion = occasion_in(after(verb))
        clause = _Clause(negator, denial.subject, verb, thing, denial.terms, occasion, denial.is_passive)
        if denial.manner is not Manner.DOES_NOT or denial.terms.words:
            yield from _decrees(clause)


@reads({"nothing"})
def nothing_can(nothing: Token) -> Iterator[Decree]:
    """ "Nothing can scratch the hull", "nothing grows in the Waste"."""
    verb = nothing.head
    if nothing.dep == "nsubj" and _lays_down(nothing):
        yield from _for_anyone(nothing, verb)


@reads({"impossible", "way"})
def no_way_to(cue: Token) -> Iterator[Decree]:
    """ "It is impossible to leave in winter", "there is no way to open it from inside"."""
    verb = cue.beside(2)
    is_denied = cue.word(-1) == "no" if cue.low == "way" else not modes.stance(cue).negated
    if verb and is_denied and cue.word(1) == "to" and _lays_down(cue):
        yield from _for_anyone(cue, verb)


def _for_anyone(cue: Token, verb: Token) -> Iterator[Decree]:
    things, last = things_after(verb)
    terms, thing = terms_after(last), verb.child("dobj") if things else None
    if not terms.is_qualified:
        yield from _decrees(_Clause(cue, cue, verb, thing, terms, occasion_in(terms.words), False))


@reads(_listed("idle") | {"close"})
def out_of_action(cue: Token) -> Iterator[Decree]:
    """ "Compasses are useless in the forest", "the shop is closed on Mondays"."""
    subject, terms = syntax.subject(syntax.verb_of(cue)), terms_after(cue)
    is_idle = cue.low in _listed("idle") and modes.stance(cue).is_so and not terms.is_qualified
    if subject and is_idle and _lays_down(cue):
        clause = _Clause(cue, subject, cue, None, terms, occasion_in(terms.words), False)
        yield from (decree for decree in _decrees(clause) if decree.at_work)


@reads({"only", "once"})
def only_then(only: Token) -> Iterator[Decree]:
    """ "Opens only at dusk", "comes once a week, on Fridays"."""
    if only.low == "once" and only.word(2) != "week":
        return
    verb = syntax.verb_of(only)
    subject = syntax.subject(verb)
    if not (subject and subject.i < only.i and _lays_down(only)) or modes.stance(verb).negated:
        return
    rest = after(only)[3:] if only.low == "once" else after(max(only, verb, key=lambda word: word.i))
    words = list(takewhile(lambda word: word.text not in ",;.(—", rest))
    if occasion := occasion_outside(words):
        terms = Terms(tuple(words))
        clause = _Clause(only, subject, verb, verb.child("dobj"), terms, occasion, syntax.is_passive(verb))
        yield from _decrees(clause)


@reads({"exist", "no"})
def no_such_sort(cue: Token) -> Iterator[Decree]:
    """ "Flying carpets do not exist", "there are no female knights"."""
    if not _lays_down(cue):
        return
    if cue.lemma == "exist":
        thing = syntax.subject(cue) if modes.stance(cue).negated else None
    else:
        is_there = cue.word(-2) == "there" and cue.word(-1) in ("is", "are")
        thing = cue.head if is_there and terms_after(cue.head).condition <= _EVERYWHERE else None
    if thing and (sorts := _sorts(thing)) and (stance := asserted(syntax.verb_of(cue))):
        found = _decree(cue, cited(*syntax.verb_of(cue).subtree()), stance, WORLD)
        if lexicon.category(thing.lemma) in _listed("tangible") and sorts.isdisjoint(_listed("relative")):
            yield replace(found, deed=Deed("", thing.lemma), company=sorts)


def _decree(cue: Token, span: Span, stance: Stance, subject: str) -> Decree:
    """One that rules out nothing as yet."""
    return Decree(
        subject=subject,
        aspect="rule",
        value=span.text,
        token=cue,
        span=span,
        stance=stance,
        sure=_SURE,
        deed=Deed(""),
    )


def _lays_down(cue: Token) -> bool:
    """Only a terse note is read so loosely. Prose and essays deny a great deal in passing."""
    return cue.passage.in_bible and not (cue.quoted or is_discursive(cue.passage))


def _is_past(verb: Token) -> bool:
    return any(word.tag == "VBD" or word.low == "could" for word in (verb, *syntax.auxiliaries(verb)))


def _decrees(clause: _Clause) -> Iterator[Decree]:
    subject, terms = clause.subject, clause.terms
    kind, stance = (
        _kind(subject),
        asserted(syntax.verb_of(clause.cue) if clause.cue is subject else clause.verb),
    )
    if kind is None or stance is None or _is_inward(clause) or _is_past(syntax.verb_of(clause.verb)):
        return
    span = cited(clause.cue, subject, clause.verb, *filter(None, [clause.thing]), *terms.words)
    is_ambient = clause.occasion is None and any(word.low in _listed("ambient") for word in terms.words[:1])
    found = replace(
        _decree(clause.cue, span, stance, kind or WORLD),
        condition=terms.condition if is_ambient else frozenset(),
        needs=terms.needs,
        until=terms.until,
        company=_sorts(subject) | (frozenset() if is_ambient or clause.occasion else _company(clause)),
        occasion=clause.occasion,
    )
    is_conditional = bool(found.condition - _EVERYWHERE or found.needs or found.occasion)
    if is_conditional and kind in _listed("everyman"):
        kind = ""
    yield from _readings(clause, found, kind, is_conditional=is_conditional)


def _is_inward(clause: _Clause) -> bool:
    lemma = clause.verb.lemma
    return lemma in _listed("inward") and not (lemma in _listed("running") and clause.is_passive)


def _readings(clause: _Clause, found: Decree, kind: str, *, is_conditional: bool) -> Iterator[Decree]:
    """The ways in which prose may show the deed."""
    verb, thing = plain_verb(clause.verb), clause.thing
    if thing and thing.tag == "PRP":
        return
    if thing and thing.low in _UNAIDED:
        found, thing = replace(found, company=found.company | {thing.lemma}), thing.beside(-1)
    noun = thing.lemma if thing and thing.is_noun else ""
    if verb in _listed("living") and not noun:
        yield from (replace(found, deed=Deed("go without", need), kind=kind) for need in sorted(found.needs))
    elif (
        not {verb, clause.verb.low}.isdisjoint(_listed("running") | _listed("idle"))
        and kind
        and not noun
        and is_conditional
    ):
        yield replace(found, deed=Deed("", kind), at_work=True)
    elif clause.is_passive and kind:
        yield replace(found, deed=Deed(verb, kind))
        if is_conditional:  # "cannot be opened at night", and at night it opens
            yield replace(found, deed=Deed(verb), kind=kind)
    elif is_conditional or sum(map(bool, (kind or clause.cue is clause.subject, noun, found.company))) > 1:
        yield replace(found, deed=Deed.named(verb, noun), kind=kind)


def _kind(subject: Token) -> str | None:
    """Whom or what it binds: "" for all. A note's "it" is the thing that the note is about."""
    if subject.low in ("nothing", "impossible", "way"):
        return ""
    if individual(subject) or is_about_some(subject):
        return None
    if subject.low == "it":
        name = subject.passage.paragraph.label or (subject.entity.name if subject.entity else "")
        return name.lower().rpartition(" ")[2] or None
    return None if subject.tag == "PRP" and subject.low not in ("you", "one") else kind_of(subject)


def _sorts(noun: Token) -> frozenset[str]:
    """The words that say which: "vault" of "the vault door"."""
    if noun.low == "it":
        return frozenset(noun.passage.paragraph.label.lower().split()[:-1]) - {"the"}
    is_a_calling = lexicon.category(noun.lemma) == "person"  # whoever follows it goes by name
    return frozenset(word.lemma for word in noun.kids("amod", "" if is_a_calling else "compound"))


def _company(clause: _Clause) -> frozenset[str]:
    """The other words that narrow a deed: "Marlow" in "does not stop at Marlow"."""
    thing = clause.thing
    words = [*((*thing.kids("amod"), *syntax.objects_of(thing, "of")) if thing else ()), *clause.terms.words]
    own = takewhile(lambda word: word.low not in ("without", "unless", "until", "till"), words)
    return frozenset(word.lemma for word in own if word.tag[:2] in ("NN", "JJ", "VB")) - _UNCONDITIONAL
