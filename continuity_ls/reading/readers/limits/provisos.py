"""What can be done only by some, only at times, or only by one means."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.readers.limits.bans import Rule, asserted, individual, noun_of, rule
from continuity_ls.reading.readers.limits.denials import plain_verb
from continuity_ls.reading.readers.limits.rules import kind_of
from continuity_ls.reading.readers.limits.terms import after, before, condition_in, nouns_in, things_after
from continuity_ls.reading.tokens import Token

_WORKING, _VAGUE = lexicon.words("deeds", "working"), lexicon.words("limits", "vague")
_COMMON = lexicon.words("limits", "common")
_ARRIVING = lexicon.words("limits", "arriving")
_OPPOSITES: dict[str, str] = lexicon.data("deeds")["opposites"]
_CIRCUMSTANCES = lexicon.groups("deeds", "circumstances")


@reads({"only", "must"})
def only_so(only: Token) -> Iterator[Rule]:
    """ "Only elders can fly", "can be opened only by the heir", "works only by day", "must be said aloud"."""
    verb = syntax.verb_of(only)
    if not (only.passage.in_bible or verb.child("aux")):
        return
    subject, stance = syntax.subject(verb), asserted(verb)
    if not (subject and stance) or modes.stance(verb).negated or plain_verb(verb) in _VAGUE - _COMMON:
        return
    deed, is_undergone = _deed(verb, subject)
    if (deed.is_vague and not deed.thing) or not (only.passage.in_bible or deed.is_marvel):
        return
    if not deed.is_known and is_discursive(only.passage) and not verb.sentence.has({"can"}):
        return
    found = rule(only, [subject, *verb.subtree()], stance, deed, "" if is_undergone else _bound(subject))
    if only.low == "only" and (doer := _sole_doer(only, verb, subject)):
        entity = individual(doer)
        yield replace(rule(only, verb.subtree(), stance, deed), only=entity.name if entity else doer.lemma)
    elif only.i > subject.i and (condition := _opposite(only)):
        yield replace(found, condition=condition, at_work=is_undergone)
    elif only.i > subject.i and (means := _means(only)):
        yield replace(found, needs=means)


def _bound(subject: Token) -> str:
    entity = individual(subject)
    return entity.name if entity else kind_of(subject) or ""


def _deed(verb: Token, subject: Token) -> tuple[Deed, bool]:
    """The deed of a clause, and whether its subject undergoes it."""
    thing = verb.child("dobj")
    if thing is None and (verb.lemma in _WORKING or Deed.at_work(noun_of(subject)).is_marvel):
        return Deed.at_work(noun_of(subject)), True
    if verb.lemma in _ARRIVING and syntax.is_passive(verb):
        return Deed("reach", subject.lemma), True
    if syntax.is_passive(verb):
        return Deed.named(verb.lemma, noun_of(subject)), True
    return Deed.named(plain_verb(verb), thing.lemma if thing else ""), False


def _sole_doer(only: Token, verb: Token, subject: Token) -> Token | None:
    doers = syntax.actors(verb)
    is_standing = verb.sentence.has({"can", "could", "able"}) or verb.tag in ("VBP", "VBZ")
    if len(doers) != 1 or not (is_standing and doers[0].is_noun):
        return None
    if not syntax.is_passive(verb):
        return subject if only.i < subject.i else None
    return doers[0] if individual(doers[0]) or lexicon.category(doers[0].lemma) == "person" else None


def _opposite(only: Token) -> frozenset[str]:
    words = after(only)
    named = condition_in(words) | {word.low for word in words if word.low in _OPPOSITES}
    circumstances = (_CIRCUMSTANCES.get(word, word) for word in named)
    return frozenset(_OPPOSITES[word] for word in circumstances if word in _OPPOSITES)


def _means(token: Token) -> frozenset[str]:
    by = next((word for word in after(token) if word.low in ("by", "with", "using")), None)
    return nouns_in(after(by)) if by else frozenset()


@reads({"way", "access"})
def only_way(way: Token) -> Iterator[Rule]:
    """ "The only way to kill a troll is with fire", "the only way onto the island is the ferry"."""
    words = after(way)
    copula = next((word for word in words if word.lemma == "be"), None)
    if not (way.word(-1) == "only" and way.passage.in_bible and copula) or copula.i - way.i < 2:
        return
    lead = next((word for word in words if word.is_verb), copula)
    is_arrival = lead is copula or lead.lemma in _ARRIVING
    things = [word for word in words if word.is_noun and word.i < copula.i]
    if things and (means := nouns_in(after(copula))) and (stance := asserted(copula)):
        deed = Deed("reach", things[-1].lemma) if is_arrival else Deed.named(lead.lemma, things[0].lemma)
        yield replace(rule(way, [*before(way)[:2], *words], stance, deed), needs=means)


@reads({"require", "need"})
def requirement(verb: Token) -> Iterator[Rule]:
    """ "All magic needs a wand", "a witch needs a wand to cast"."""
    subject, purpose = syntax.subject(verb), next((w.beside(1) for w in after(verb) if w.low == "to"), None)
    if not (subject and verb.passage.in_bible and modes.stance(verb).is_so):
        return
    deed = (
        Deed.named(purpose.lemma, purpose.word(1).strip(".").removesuffix("s"))
        if purpose
        else Deed.at_work(noun_of(subject))
    )
    if deed.is_marvel and (means := nouns_in(things_after(verb)[0])):
        yield replace(rule(verb, verb.subtree(), modes.stance(verb), deed), needs=means)
