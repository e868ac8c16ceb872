"""How and where someone died: "was shot dead in the yard", "died of fever", "the cholera took her"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from continuity_ls.reading import lexicon, manners, modes, syntax
from continuity_ls.reading.bearers import bearers, is_denied, is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.manners import WAYS
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import is_site
from continuity_ls.reading.tokens import Token

MANNER, PLACE, TOWN = "manner of death", "place of death", "town of death"
_DEATHBEDS = lexicon.groups("manners", "deathbeds")
_DYING = frozenset({"die", "kill", "murder", "perish", "dead", "death", "succumb"})
_FATAL, _WOUNDING, _UNAIDED, _KILLINGS = map(manners.listed, ("fatal", "wounding", "unaided", "killings"))
_CARRYING_OFF = frozenset({"take", "get", "carry", "claim"})
_CAUSAL = frozenset({"of", "from", "in", "by", "with", "after", "to"})
_GALLOWS = ("", ".", ",", "!", "for", "at", "by", "and", "last")  # what may follow the "hung" of a hanging
_LOOKS = frozenset({"look", "glance", "glare", "smile", "grin", "kiss", "question", "eye", "blanket", "fur"})
_ABSTRACT = ("feeling", "cognition")
_HOME = "home"
_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Demise(Claim):
    begins: ClassVar[bool] = True

    is_fatal: bool  # false for a wound, which says how someone died only if they did
    ways: frozenset[str]  # all the causes, or places, that the words may mean

    def agrees(self, other: Self) -> bool:
        return not self.ways.isdisjoint(other.ways)


@reads(_DYING | _FATAL | _WOUNDING | _UNAIDED | manners.listed("violent"))
def demise(word: Token) -> Iterator[Demise]:
    outcomes = ("death", "dead") if word.lemma in _WOUNDING else ("death",)
    is_fatal = word.lemma in _DYING | _FATAL or any(word.word(step) in outcomes for step in (1, 2, 3))
    if not (is_fatal or word.lemma in _WOUNDING) or not (victim := _victim(word)):
        return
    if causes := _causes(word):
        yield _manner(victim, word, causes, is_fatal)
    for place in syntax.objects_of(word, "in", "at") if word.is_verb else ():
        if found := _deathbed(place):
            aspect, value = found
            is_indoors = lexicon.is_a(place.lemma, "room.1", most=2)
            ways = frozenset([value, *[_HOME] * is_indoors])
            yield _demise(victim, word, aspect, value, place, is_fatal, ways)
            break


@reads(WAYS)
def cause_of_death(word: Token) -> Iterator[Demise]:
    """The field "Cause of death: poison"."""
    if _DYING.isdisjoint(word.passage.paragraph.label.lower().split()) or not word.is_noun:
        return
    if victim := next(filter(_is_one, word.sentence.tokens), None):
        yield _manner(victim, word, [word, *word.sentence.find(WAYS)], is_fatal=True)


@reads(_CARRYING_OFF)
def carried_off(verb: Token) -> Iterator[Demise]:
    causes = [cause for cause in syntax.actors(verb) if WAYS.get(cause.lemma, _NONE) & manners.NATURAL]
    for victim in filter(_is_one, syntax.patients(verb) if causes and causes[0].lemma != "sleep" else ()):
        yield _manner(victim, verb, causes, is_fatal=syntax.particle(verb) == "off")


@reads(_KILLINGS)
def killing(noun: Token) -> Iterator[Demise]:
    """ "Ada's drowning", "the stabbing of Ada"."""
    named = [*noun.kids("poss"), *syntax.objects_of(noun, "of")]
    for victim in filter(_is_one, named[-1:] if noun.is_noun else ()):
        yield _manner(victim, noun, [noun, *(of for of in named if of.lemma in WAYS)], is_fatal=False)


@reads({"neck"})
def broken_neck(neck: Token) -> Iterator[Demise]:
    victim = neck.child("poss")
    if neck.head.lemma == "break" and victim and _is_one(victim):
        yield _manner(victim, neck.head, [neck], is_fatal=False)


@reads({"take", "swallow", "drink"})
def dose(verb: Token) -> Iterator[Demise]:
    """ "She took an overdose of laudanum"."""
    taken = [word for each in verb.kids("dobj") for word in (each, *syntax.objects_of(each, "of"))]
    is_deadly = any(
        word.lemma in ("poison", "overdose", "cyanide", "arsenic", "strychnine") for word in taken
    )
    for victim in filter(_is_one, syntax.actors(verb) if is_deadly else ()):
        yield _manner(victim, verb, [word for word in taken if word.lemma in WAYS], is_fatal=False)


def _manner(victim: Token, verb: Token, causes: list[Token], is_fatal: bool) -> Demise:
    """Of "poisoned with arsenic", the narrower word counts."""
    exact = [one for one in causes if not any(WAYS[other.lemma] < WAYS[one.lemma] for other in causes)]
    ways = _NONE.union(*(WAYS[cause.lemma] for cause in exact))
    return _demise(victim, verb, MANNER, manners.shown(exact[0].lemma), exact[0], is_fatal, ways)


def _demise(
    victim: Token, verb: Token, aspect: str, value: str, word: Token, is_fatal: bool, ways: frozenset[str]
) -> Demise:
    is_granted = verb.is_noun or _is_a_landmark(verb)
    return Demise(
        subject=victim.entity.name if victim.entity else "",
        aspect=aspect,
        value=value,
        token=word,
        span=Span.over(verb, word, *([victim] if abs(victim.i - verb.i) < 5 else [])),
        stance=modes.stance(verb).given if is_granted else modes.stance(verb),
        sure=victim.sure,
        narrates=True,
        is_fatal=is_fatal,
        ways=ways,
    )


def _is_a_landmark(verb: Token) -> bool:
    """ "Since she drowned" is so, whatever the main clause asks or denies."""
    is_past = syntax.finite(verb).tag == "VBD"
    return is_past and any(word.low in ("since", "after", "when") for word in verb.kids("mark", "advmod"))


def _victim(word: Token) -> Token | None:
    is_hanged = word.low == "hanged" or (word.word(-1) in ("been", "was", "got") and word.word(1) in _GALLOWS)
    is_unaided = word.lemma in _UNAIDED and not word.child("dobj")
    if (
        word.dep == "amod"
        or (word.lemma in ("hang", "hung") and not is_hanged)
        or _is_wished(word)
        or _is_a_figure(word)
    ):
        return None
    if word.lemma in ("dead", "death") or word.tag == "JJ":
        found = bearers(word) if word.lemma != "death" or word.child("poss", "prep") else []
    else:
        found = bearers(word, is_done_to=True) if word.is_verb else []
        if not found and word.is_verb and is_unaided:
            found = bearers(word)
        if not found and word.tag in ("VBN", "VBD") and (word.word(1), word.word(2)) == ("to", "death"):
            found = bearers(word)
    return next(filter(_is_one, found), None)


def _is_a_figure(verb: Token) -> bool:
    """ "Shot him a look", "smothered her with kisses", "poisoned him against her", "half drowned"."""
    objects = (*verb.kids("dobj", "npadvmod"), *syntax.objects_of(verb, "with", "in"))
    objects = tuple(noun for noun in objects if noun.lemma != "heart")
    is_figurative = any(lexicon.category(noun.lemma) in _ABSTRACT or noun.lemma in _LOOKS for noun in objects)
    is_partly = verb.word(-1) in ("half", "nearly", "almost", "-") or (verb.word(1), verb.word(2)) == (
        "at",
        ".",
    )
    return verb.lemma not in _DYING and (
        is_partly or is_figurative or "against" in (verb.word(1), verb.word(2))
    )


def _is_wished(verb: Token) -> bool:
    """ "Let him be hanged"."""
    return any(word.low == "be" for word in syntax.auxiliaries(verb))


def _is_one(victim: Token) -> bool:
    entity = victim.entity
    is_known = entity is not None and (entity.is_named or bool(entity.owner))
    return is_known and is_living(victim) and victim.low not in ("i", "me", "you", "myself")


def _causes(word: Token) -> list[Token]:
    """The words that say how: the verb itself, or nouns such as "a bullet" that its sentence gives."""
    nouns = (noun for noun in word.sentence.find(WAYS) if noun.is_noun and not is_denied(noun))
    causes = [noun for noun in nouns if _is_cause_of(noun.head if noun.dep == "compound" else noun, word)]
    return [word, *causes] if word.lemma in WAYS else causes


def _is_cause_of(noun: Token, dying: Token) -> bool:
    if noun.dep == "pobj":
        is_own = syntax.verb_of(noun) is syntax.verb_of(dying) and noun.i > dying.i
        is_part = noun.lemma in ("heart", "neck") and noun.head.low in ("in", "with", "by", "to")
        return is_own and noun.head.low in _CAUSAL and not is_part and not noun.is_named
    if noun.dep == "nsubj":
        return noun.head is dying
    is_afterthought = noun.dep in ("npadvmod", "appos", "ROOT", "attr")
    return is_afterthought and noun.quoted == dying.quoted and not noun.child("poss")


def _deathbed(place: Token) -> tuple[str, str] | None:
    if known := next((word for word in (*place.kids("compound"), place) if word.lemma in _DEATHBEDS), None):
        return PLACE, _DEATHBEDS[known.lemma]
    if place.entity and place.entity.is_named:
        return (TOWN, place.entity.name) if place.entity.kind is Kind.PLACE else None
    return (PLACE, place.lemma) if is_site(place.lemma) and place.lemma != "room" else None
