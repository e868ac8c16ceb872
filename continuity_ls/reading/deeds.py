"""Deeds and things that a story can rule out, and the signs by which they show in its prose."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.tokens import Token

BESIDES = "anything but"  # as a language: all but those that follow
_KINDS = lexicon.data("deeds")["kinds"]
LANGUAGES = frozenset(_KINDS["language"].split())
_DEEDS = lexicon.data("deeds")["deeds"]
_NAMED = {name.replace("_", " "): deed for deed, entry in _DEEDS.items() for name in entry["names"].split()}
_EMPTY = lexicon.words("deeds", "empty_objects")
_SPEAKING = lexicon.words("deeds", "speaking")
_VAGUE = lexicon.words("limits", "vague")
_HELPINGS = lexicon.words("deeds", "helpings")
_TRACES = lexicon.words("deeds", "traces")
_ONTO = lexicon.words("deeds", "onto")
_PEOPLE = frozenset({"human", "person", "someone"})
_LIGHT = lexicon.words("deeds", "light")
_REMEMBERED = 1024


@dataclass(frozen=True, slots=True)
class Sign:
    cues: frozenset[str]
    objects: frozenset[str] = frozenset()  # it is done to one of these
    company: frozenset[str] = frozenset()  # one of these is in the clause
    near: frozenset[str] = frozenset()  # one of these is in the paragraph
    unless: frozenset[str] = frozenset()
    counts_modifiers: bool = True  # a pork pie is pork, but a French window is no French

    def shown_by(self, cue: Token) -> list[Token]:
        """The words that show it at one of its cues, if any do."""
        clause = clause_words(cue)
        if any(word.lemma in self.unless or word.low in self.unless for word in clause):
            return []
        if self.near and not any(sentence.has(self.near) for sentence in cue.passage.sentences):
            return []
        done_to, company = self._object(cue), self._company(cue, clause)
        is_shown = (done_to or not self.objects) and (company or not self.company)
        return [cue, *done_to, *company] if is_shown else []

    def _object(self, cue: Token) -> list[Token]:
        for word in _object_words(cue):
            if word.lemma in self.objects or (word.tag == "PRP" and _may_stand_for(word, self.objects)):
                return [word]
        return [cue] if _object_sort(cue) in self.objects else []

    def _company(self, cue: Token, clause: list[Token]) -> list[Token]:
        found = (word for word in clause if word is not cue and word.lemma in self.company)
        return [word for word in found if self.counts_modifiers or ends_phrase(word)][:1]


@dataclass(frozen=True, slots=True)
class Deed:
    """A verb with its object. With no verb it is the thing's being there, or being at work."""

    verb: str
    thing: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.thing}".strip()

    @classmethod
    def named(cls, verb: str, thing: str = "") -> "Deed":
        """The deed that these lemmas name, in its usual words."""
        if verb in _SPEAKING and is_language(thing):
            return cls("read" if verb in ("read", "write") else "speak", thing.title())
        is_had = verb in ("have", "own", "possess") or (verb in ("cast", "leave") and thing in _TRACES)
        plain = verb if thing in _EMPTY else thing if is_had else f"{verb} {thing}".strip()
        if known := _NAMED.get(f"{verb} {thing}") or _NAMED.get(plain):
            return cls("", known) if _DEEDS[known].get("thing") else cls(*known.split(" ", 1))
        return cls("" if is_had and thing else verb, "" if thing in _EMPTY else thing)

    @classmethod
    def at_work(cls, thing: str) -> "Deed":
        """A thing's working, or being used."""
        deed = cls.named("work", thing)
        return deed if deed.is_known else cls.named("", thing)

    @property
    def is_known(self) -> bool:
        """Whether its signs are listed, rather than taken from its own words."""
        return str(self) in _DEEDS or self.is_linguistic

    @property
    def is_vague(self) -> bool:
        """Whether its verb says too little to be ruled out."""
        return self.verb in _VAGUE and not self.is_known

    @property
    def is_linguistic(self) -> bool:
        return self.thing.istitle() or self.thing.startswith(BESIDES)

    @property
    def is_marvel(self) -> bool:
        """Whether it is possible only in some worlds, so that what is said of it is likely a rule."""
        return bool(_DEEDS.get(str(self), {}).get("marvel"))

    @property
    def is_skill(self) -> bool:
        """Whether it is lacked or shunned for good, even if that is said in passing."""
        is_diet = self.verb in ("eat", "touch") and self.thing == "meat"
        return is_diet or self.is_linguistic or bool(_DEEDS.get(str(self), {}).get("skill"))


def is_language(word: str) -> bool:
    return word.istitle() or word in LANGUAGES


def compound(word: Token) -> str:
    """A word's lemma, with any words that hyphens join on before it: "tone-deaf"."""
    first = word.beside(-2)
    return (
        f"{compound(first)}-{word.lemma}"
        if first and word.word(-1) == "-" and first.end + 1 == word.start
        else word.lemma
    )


def acts_as_verb(word: Token) -> bool:
    return word.is_verb or word.child("nsubj") is not None


def ends_phrase(word: Token) -> bool:
    after = word.beside(1)
    return after is None or not (after.is_noun and word.dep in ("amod", "compound", "nmod"))


def clause_words(token: Token) -> list[Token]:
    """The words of a word's own clause."""
    found = [token if acts_as_verb(token) else syntax.verb_of(token)]
    for word in found:
        found += (child for child in word.children if not child.is_verb or child.dep in ("amod", "compound"))
    return [word for word in found if word.quoted == token.quoted]


def _object_words(verb: Token) -> list[Token]:
    """The words that say what something is done to: all three nouns of "ate a plate of pork ribs"."""
    onto = (noun for word in (verb, *verb.kids("advmod", "prt")) for noun in syntax.objects_of(word, *_ONTO))
    found = [*verb.kids("dobj", "nsubjpass"), *onto]
    if verb.dep == "relcl":
        found.append(verb.head)
    if verb.dep == "conj" and not verb.child("nsubj") and all(word.lemma in _HELPINGS for word in found):
        found += _object_words(verb.head)  # "raised the glass and drank"
    for word in found:
        found += (*word.kids("compound", "amod", "nmod", "conj", "appos"), *syntax.objects_of(word, "of"))
    following = verb.beside(1)
    return found if acts_as_verb(verb) or following is None else [following, *following.head.subtree()[:6]]


def _may_stand_for(pronoun: Token, nouns: frozenset[str]) -> bool:
    """Whether the "it" of "ate it" can be one of these, just mentioned."""
    if pronoun.low not in ("it", "them") or pronoun.head.lemma in _LIGHT:
        return False
    sentences = pronoun.passage.sentences[max(pronoun.sentence.index - 2, 0) : pronoun.sentence.index + 1]
    mentioned = (
        word
        for sentence in sentences
        for word in sentence.find(nouns)
        if word.i < pronoun.i and word.word(-1) not in ("not", "no")
    )
    entity = pronoun.entity
    return any(entity is None or entity.noun in (word.lemma, word.head.lemma) for word in mentioned)


def _object_sort(verb: Token) -> str:
    found = verb.child("dobj")
    if found is None:
        return "-"
    is_person = found.entity.kind is Kind.PERSON if found.entity else found.tag == "PRP" and found.low != "it"
    return "someone" if is_person else ""


@lru_cache(_REMEMBERED)
def members(kind: str) -> frozenset[str]:
    """A noun and its kinds."""
    return _listed(kind) | lexicon.narrower(kind) if kind not in _PEOPLE else _PEOPLE


@cache
def _listed(kind: str) -> frozenset[str]:
    return _expanded(_KINDS.get(kind, "")) | {kind}


def _expanded(listed: str) -> frozenset[str]:
    def stands_for(word: str) -> frozenset[str]:
        if word.startswith("@"):
            return _listed(word[1:])
        return lexicon.narrower(word) if "." in word else frozenset({word})

    return frozenset().union(*map(stands_for, listed.split()))


def _sign(written: str) -> Sign:
    parts = dict(re.findall(r"([=:>?!])([^:>?!]*)", f"={written}"))
    cues, objects, company, near, unless = (_expanded(parts.get(mark, "")) for mark in "=:>?!")
    return Sign(cues, objects, company, near, unless)


@lru_cache(_REMEMBERED)
def signs(deed: Deed) -> tuple[Sign, ...]:
    if entry := _DEEDS.get(str(deed)):
        own = _ways_to(deed) if entry.get("plain") else []
        return (*(replace(sign, objects=_listed(deed.thing)) for sign in own), *map(_sign, entry["signs"]))
    if deed.is_linguistic:
        return _language_signs(deed)
    if not deed.verb:
        return (Sign(members(deed.thing)),)
    if not deed.thing:
        return tuple(_ways_to(deed))
    if deed.verb.endswith(" from"):
        return (Sign(frozenset(deed.verb.split()[:1]), frozenset({"-", "water"}), near=members(deed.thing)),)
    return tuple(replace(sign, objects=members(deed.thing)) for sign in _ways_to(deed))


def _ways_to(deed: Deed) -> list[Sign]:
    """The signs of a verb, whatever its object."""
    is_fare = lexicon.category(deed.thing) in ("food", "plant")
    verbs = ("eat", "drink") if deed.verb == "eat" or (deed.verb == "touch" and is_fare) else (deed.verb,)
    ways = lexicon.data("deeds")["ways"]
    return [_sign(written) for verb in verbs for written in ways.get(verb, [f"@{verb}"])]


def _language_signs(deed: Deed) -> tuple[Sign, ...]:
    named = frozenset(deed.thing.lower().split())
    language = LANGUAGES - named if deed.thing.startswith(BESIDES) else named
    verbs = lexicon.words("deeds", "reading" if deed.verb == "read" else "conversing")
    broken = lexicon.words("deeds", "halting")
    return (
        Sign(verbs, company=language, unless=broken, counts_modifiers=False),
        Sign(
            verbs,
            company=frozenset({"language", "tongue", "fluently", "dictionary"}),
            near=language,
            unless=broken | {"own"},
        ),
    )
