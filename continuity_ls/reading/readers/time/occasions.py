"""Which event some words tell of, so that "she died in May" and "since her death" can be set side by side."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from continuity_ls.reading import lexicon, numbers, syntax, things
from continuity_ls.reading.bearers import is_living
from continuity_ls.reading.dates import dates_in
from continuity_ls.reading.durations import UNITS
from continuity_ls.reading.tokens import Token

_ONCE, _SHARED, _IDLE = (lexicon.words("occasions", name) for name in ("once", "shared", "idle"))
_UNDERGONE, _INFLICTED, _NAMED = (lexicon.groups("occasions", t) for t in ("undergone", "inflicted", "named"))
_GATHERINGS, _VIOLENT = lexicon.words("occasions", "gatherings"), lexicon.words("occasions", "violent")
_OCCURRING = lexicon.words("occasions", "occurring") | lexicon.words("occasions", "lasting")
_TELLING = ("at", "in", "to", "from", "for", "as", "on", "into", "under")
GROUPS = {"we": "our", "they": "their"}  # subjects that are known only by a pronoun
_ANOTHER = frozenset({"before", "previously", "previous", "again", "second", "third", "twice"})
_MOVES, _HEREABOUTS = ("arrival", "departure", "residence"), frozenset({"here", "there"})
_DATING_FROM = (("made", "in"), ("opened", "in"), ("stood", "since"))
_REMAINS = ("body", "corpse", "remains")
_UNNAMED = 0.93  # the chance that "the house", said twice close together, is one house


@dataclass(frozen=True, slots=True)
class Occasion:
    subject: str  # whom it happens to, or its own name: "the siege"
    kind: str  # "death", or the lemma of any other verb or noun
    word: Token
    sure: float
    details: frozenset[str] = frozenset()  # what tells it from others of its kind
    is_once: bool = False
    sort: frozenset[str] = frozenset()  # what tells its subject from others: the "feed" of "the feed store"

    @property
    def is_particular(self) -> bool:
        """Whether its words pick it out, as those of "she called" do not."""
        return (
            bool(self.details)
            or syntax.is_passive(self.word)
            or not self.word.is_verb
            or self.kind != self.word.lemma
        )

    @property
    def name(self) -> str:
        """ "Ines's death", "the siege"."""
        if self.subject.endswith(f" {self.kind}"):
            return self.subject
        whose = GROUPS.get(self.subject, f"{self.subject}'s")
        return f"{whose} {self.kind}"

    def may_be(self, other: "Occasion") -> bool:
        """Whether two of one kind and subject can be the same."""
        if self.is_once and self.kind not in _SHARED:
            return self.sort <= other.sort or other.sort <= self.sort
        if self.kind in (*_SHARED, *_MOVES) or not (self.word.is_verb and other.word.is_verb):
            own, others = self.details - _HEREABOUTS, other.details - _HEREABOUTS
            return own <= others or others <= own
        return self.details == other.details or bool(self.details & other.details)


def whom(noun: Token) -> tuple[str, float] | None:
    """A name for what a phrase is about, and the chance that it is right."""
    if noun.lemma in _REMAINS and (owner := syntax.owner(noun)):
        return whom(owner)
    if entity := noun.entity:
        return entity.name, noun.sure * (1 if entity.is_named or entity.owner else _UNNAMED)
    is_name = noun.tag == "NNP" or (noun.text.istitle() and noun.is_noun and not lexicon.parts(noun.low))
    if is_name and not noun.child("det", "poss"):
        return noun.text, _UNNAMED
    if noun.low in ("we", "us", "they"):
        return ("they", 0.8) if noun.low == "they" else ("we", _UNNAMED)
    thing = things.thing(noun) if noun.is_noun else None
    if thing is None or not thing.is_known or thing.is_another:
        return None
    naming = {word.lemma for name in noun.kids("compound") if name.entity for word in name.children}
    return replace(thing, sort=thing.sort - naming - UNITS.keys()).label, _UNNAMED


def occasions_at(word: Token) -> list[Occasion]:
    """What a verb, a noun such as "funeral", or an adjective such as "dead" tells of."""
    if word.low in _NAMED and not word.is_noun and word.low != "married":
        holder = syntax.subject(word) if word.is_verb else _described(word)
        return list(_befalling(_NAMED[word.low], word, [holder] if holder else []))
    if not word.is_verb and word.dep != "acl":
        return list(_named(word))
    subject = syntax.subject(word)
    if subject and _phrasal(word) in _OCCURRING and (found := list(_named(subject))):
        return found
    state = word.child("acomp", "attr", "oprd", "xcomp") if word.lemma in ("be", "go", "get") else None
    if state and subject and state.low in _NAMED and not state.is_noun:
        return list(_befalling(_NAMED[state.low], state, syntax.conjuncts(subject)))
    return list(_told(word, subject))


def _described(state: Token) -> Token | None:
    return state.head if state.head.is_noun else syntax.subject(syntax.verb_of(state))


def _phrasal(verb: Token) -> str:
    joined = f"{verb.lemma} {syntax.particle(verb) or verb.word(1)}"
    is_known = joined in _UNDERGONE or joined in _INFLICTED or joined in _OCCURRING
    return joined if is_known or verb.child("prt") else verb.lemma


def life_event(kind: str, person: Token) -> list[Occasion]:
    """A birth or a death that a note gives no word for."""
    return list(_befalling(kind, person, [person]))


def _told(verb: Token, subject: Token | None) -> Iterator[Occasion]:
    action, target = _phrasal(verb), verb.child("dobj")
    if target and (target.lemma in UNITS or _is_time(target)):
        target = None
    if verb.low == "founded" or ((verb.low, verb.word(1)) in _DATING_FROM and verb.word(2).isdigit()):
        action = "found"
    elif verb.lemma == "born":
        action = "bear"
    elif verb.low == "hanged":
        action = "execute"
    if action in _INFLICTED and (patient := target or subject) and (action != "bear" or verb.low == "born"):
        yield from _befalling(_INFLICTED[action], verb, [patient])
        if action in _VIOLENT and is_living(patient):
            yield from _befalling("murder", verb, [patient])
        if _INFLICTED[action] in _GATHERINGS:
            yield Occasion(f"the {_INFLICTED[action]}", _INFLICTED[action], verb, _UNNAMED)
    elif subject is None:
        return
    elif action == "see" and verb.word(-1) == "last" and not target:
        yield from _befalling("disappearance", verb, [subject])
    elif action == "pass" and not target and subject.child("poss"):
        yield from _befalling("death", verb, [subject])
    elif (kind := _UNDERGONE.get(action)) and not (target and kind in _ONCE - _SHARED):
        yield from _befalling(kind, verb, [*syntax.conjuncts(subject), *filter(None, [target])])
    elif action not in _IDLE or len(_details(verb)) > (0 if _is_perfect(verb) else 1):
        yield from _befalling(verb.lemma, verb, [subject])


def _is_perfect(verb: Token) -> bool:
    return any(aux.lemma == "have" for aux in verb.kids("aux"))


def _befalling(kind: str, word: Token, people: list[Token]) -> Iterator[Occasion]:
    if kind in _SHARED:
        named = dict(found for found in map(whom, people) if found and found[0] not in GROUPS)
        if kind in _ONCE or len(named) == 2:
            sure = min([_UNNAMED, *named.values()])
            details = frozenset(named) | (_ANOTHER & {token.low for token in word.subtree()})
            yield Occasion(f"the {kind}", kind, word, sure, details, bool(named) and kind in _ONCE)
    elif people and (found := whom(people[0])):
        is_once = kind in _ONCE or (kind == "discovery" and people[0].lemma in _REMAINS)
        thing = things.thing(people[0]) if is_once and not people[0].entity else None
        subject, sort = (
            (replace(thing, sort=frozenset()).label, thing.sort) if thing else (found[0], frozenset[str]())
        )
        yield Occasion(subject, kind, word, found[1], _details(word), is_once, sort)


def _named(noun: Token) -> Iterator[Occasion]:
    owner = syntax.owner(noun)
    if noun.is_noun and noun.lemma in _NAMED:
        is_definite = owner or any(det.low == "the" for det in noun.kids("det"))
        if is_definite and not (owner is None and _NAMED[noun.lemma] not in _SHARED):
            yield from _befalling(_NAMED[noun.lemma], noun, [owner] if owner else [])
            return
    if not noun.is_noun or noun.is_plural:
        return
    if noun.lemma in _GATHERINGS or noun.lemma in _NAMED or lexicon.category(noun.lemma) in ("event", "act"):
        thing = things.thing(noun)
        is_bare = not noun.child("det", "poss")
        if thing and (thing.is_known or is_bare) and not thing.is_another:
            words = [*syntax.modifiers(noun), *syntax.objects_of(noun, "of", "to", "from")]
            details = frozenset(
                w.lemma for w in words if w.low not in ("whole", "entire") and not _is_time(w)
            )
            yield Occasion(f"the {noun.lemma}", noun.lemma, noun, _UNNAMED, details)


def _details(verb: Token) -> frozenset[str]:
    if not verb.is_verb:
        return frozenset()
    nouns = [*verb.kids("dobj", "attr", "acomp", "npadvmod"), *syntax.objects_of(verb, *_TELLING)]
    nouns += [place for noun in nouns if noun.lemma in UNITS for place in syntax.objects_of(noun, "in", "at")]
    places = [word for word in verb.kids("advmod") if word.low in ("here", "there", "door", "together")]
    return frozenset(w.entity.name if w.entity else w.lemma for w in (*nouns, *places) if not _is_time(w))


def _is_time(word: Token) -> bool:
    is_date = bool(dates_in(word.text)) or word.low in ("o'clock", "middle", "end")
    return is_date or numbers.is_number(word.low) or lexicon.category(word.lemma) == "time"
