"""A noun for someone's part, whose it is and who fills it: "Ines's older half-brother, Teo".

These phrases are read from the order of their words, as the parser mistakes so many of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from continuity_ls.reading import kin, lexicon, modes
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.names import Naming, is_word, namings
from continuity_ls.reading.identity.nouns import (
    FIRST_PERSON,
    SECOND_PERSON,
    THIRD_PERSON,
    given_gender,
    kind_of,
    listed,
    plain,
)
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Sentence, Token

_NAMING = lexicon.words("roles", "naming")
_POSSESSIVES = frozenset({"my", "your", "his", "her", "our", "their", "its", "thy"})
_QUALIFYING = ("JJ", "CD", "NN")
_PAUSES = (",", "(", "—", "–", "-", ":", "=")
_STOPS = frozenset({*_PAUSES, "", ".", ";", "!", "?", ")", "”"})
_MOST_QUALIFIERS = 6


@dataclass(frozen=True, slots=True)
class Party:
    """Words that refer to someone, whether or not it is known to whom."""

    first: Token
    last: Token
    entity: Entity | None
    sure: float
    naming: Naming | None = None

    @classmethod
    def at(cls, token: Token | None) -> Self | None:
        """The name, pronoun or linked noun that a word is part of."""
        if token is None:
            return None
        if not token.is_supplied and (token.start == 0 or token.text[0].isupper() or token.word(-1) == "-"):
            for naming in names_in(token.sentence):
                if token in naming.tokens:
                    return cls._named(naming)
        is_pronoun = token.low in _POSSESSIVES or token.low in (*FIRST_PERSON, *SECOND_PERSON, *THIRD_PERSON)
        if token.low in ("our", "we") and token.speaker:
            return cls(token, token, token.speaker, 0.8)
        topic = token.passage.topic
        if topic and token.low in THIRD_PERSON and token.entity == topic:
            return cls(token, token, topic, max(token.sure, 0.9))
        return cls(token, token, token.entity, token.sure) if token.entity or is_pronoun else None

    @classmethod
    def _named(cls, naming: Naming) -> Self:
        head, last = naming.head, naming.tokens[-1]
        if naming.name.words and not (head.entity and head.entity.is_named):
            return cls(naming.tokens[0], last, Entity(naming.spelling, Kind.PERSON), 0.9, naming)
        return cls(naming.tokens[0], last, head.entity, head.sure, naming)

    @classmethod
    def topic(cls, token: Token) -> Self | None:
        """Whom the note is about at a word."""
        return cls(token, token, topic, 0.95) if (topic := token.passage.topic) else None

    @property
    def name(self) -> str:
        return self.entity.name if self.entity else ""

    @property
    def pronoun(self) -> str:
        return self.first.low if self.first.tag.startswith("PRP") else ""


@dataclass(frozen=True, slots=True)
class Role:
    token: Token
    noun: str  # singular and whole: "half-brother"
    words: tuple[Token, ...]  # of the noun
    qualifiers: tuple[Token, ...]
    first: Token  # of the phrase, with its article or possessive
    possessor: Party | None

    @property
    def last(self) -> Token:
        return self.words[-1]

    @property
    def said(self) -> frozenset[str]:
        return frozenset(word.low for word in self.qualifiers)

    @property
    def is_plural(self) -> bool:
        return self.token.is_plural and self.token.low != self.token.lemma

    @property
    def owner(self) -> Party | None:
        """Whose it is: "her son", "the son of Ines", "she has a son"."""
        if self.possessor:
            return self.possessor
        link = self.last.beside(1)
        if link and (link.low == "of" or (link.low == "to" and self.first is self.words[0])):
            party = Party.at(link.beside(1))
            is_whole = party and party.last.word(1) != "'s" and party.first.tag != "PRP$"
            return party if is_whole else Party.at(link.child("pobj"))
        verb = self.first.beside(-1)
        return subject_before(verb) if verb and verb.lemma == "have" else None


@dataclass(frozen=True, slots=True)
class Casting:
    """A role with who fills it."""

    role: Role
    holder: Party
    owner: Party | None
    stance: Stance
    sure: float = 1.0

    @property
    def span(self) -> Span:
        owner = (self.owner.first, self.owner.last) if self.owner else ()
        near = (word for word in owner if abs(word.i - self.role.token.i) < 2 * _MOST_QUALIFIERS)
        return Span.over(self.role.first, self.role.last, self.holder.first, self.holder.last, *near)


def names_in(sentence: Sentence) -> Iterator[Naming]:
    """A sentence's names, without a first word that has its capital only for coming first."""
    for naming in namings(sentence.tokens):
        first, *rest = naming.tokens
        is_ordinary = is_word(first.low) and first.tag != "NNP" and not given_gender(first.low)
        yield from namings(rest) if rest and naming.doubtful and is_ordinary else (naming,)


def is_kin_word(lemma: str) -> bool:
    return bool(kin.path_of(plain(lemma)))


def role_at(token: Token) -> Role | None:
    """The phrase whose noun a word is. None if it only qualifies another, as in "sister ship"."""
    words = _whole_noun(token)
    after = words[-1].beside(1)
    if after and (_is_hyphen(after) or (after.tag == "NN" and after.text.islower() and token.head is after)):
        return None
    parts = (plain(word.lemma) if word is token and is_kin_word(word.lemma) else word.lemma for word in words)
    noun = "-".join(part for part in parts if part != "-")
    first, qualifiers = words[0], list[Token]()
    while (word := first.beside(-1)) and _qualifies(word) and len(qualifiers) < _MOST_QUALIFIERS:
        qualifiers.insert(0, first := word)
    possessor = None
    if word and word.low in _POSSESSIVES:
        possessor = Party.at(first := word)
    elif word and word.tag == "POS" and (before := word.beside(-1)):
        possessor = Party.at(before) or Party(before, before, None, 0)
        whose = None if possessor.naming or before.is_supplied else role_at(before)
        first = whose.first if whose else possessor.first
    elif word and word.tag == "DT":
        first = word
    return Role(token, noun, words, tuple(qualifiers), first, possessor)


def _is_hyphen(token: Token) -> bool:
    before = token.beside(-1)
    return token.text == "-" and before is not None and before.end == token.start


def _whole_noun(token: Token) -> tuple[Token, ...]:
    before = 0
    while token.word(before - 1) == "-" and token.word(before - 2) in kin.listed("prefixes"):
        before -= 2
    if not before and token.word(-1) in ("half", "step", "ex"):
        before = -1
    after = 4 if "".join(token.word(step) for step in range(1, 5)) == "-in-law" else 0
    return tuple(word for step in range(before, after + 1) if (word := token.beside(step)))


def _qualifies(word: Token) -> bool:
    if word.low in ("only", "own", "twin") or _is_hyphen(word):
        return True
    if word.tag == "VBN":
        return word.word(-1) in ("-", "the", *_POSSESSIVES)
    is_name = word.text[0].isupper() and word.entity is not None
    return word.tag.startswith(_QUALIFYING) and not (word.is_plural or is_name or word.is_supplied)


def subject_before(verb: Token) -> Party | None:
    """Who stands as subject just before a verb, or else is its subject by the parse."""
    word = verb.beside(-1)
    while word and (word.tag in ("RB", "MD") or word.lemma == "have"):
        word = word.beside(-1)
    if word and word.low == "who":
        word = word.beside(-2 if word.word(-1) == "," else -1)
    elif word is None or word.dep in ("pobj", "dobj") or word.low in ("her", "him") or not Party.at(word):
        word = verb.child("nsubj", "nsubjpass") or (verb.head.child("nsubj") if verb.dep == "conj" else None)
    return Party.at(word)


def casting(role: Role) -> Casting | None:
    """Who fills a role, if the sentence says."""
    if role.is_plural:
        return None
    found = _named_after(role, commas=False) or _said_to_be(role) or _named_after(role, commas=True)
    found = found or _named_before(role) or _noted(role)
    if found is None or not role.token.passage.in_bible:
        return found
    owner, topic = found.owner, Party.topic(role.token)
    is_unowned = owner is None and role.first.low != "the"
    is_mislinked = owner is not None and owner.pronoun and owner.name in ("", found.holder.name)
    if (is_unowned or is_mislinked) and topic and topic.name != found.holder.name:
        return Casting(role, found.holder, topic, found.stance, found.sure)
    return found


def _taken_for_granted(role: Role, holder: Party, sure: float = 1.0) -> Casting:
    return Casting(role, holder, role.owner, modes.stance(role.token).given, sure)


def _name_at(token: Token | None, role: Role | None = None) -> Party | None:
    """The name at a word. An animal's may be all title, as "Major" is."""
    party = Party.at(token)
    is_animal = role is not None and kind_of(role.noun) is Kind.ANIMAL
    return party if party and party.naming and (party.naming.name.words or is_animal) else None


def _named_after(role: Role, commas: bool) -> Casting | None:
    """ "Her cat Biscuit" and "her cat is called Biscuit", or with `commas`, "her cat, Biscuit,"."""
    last, step = role.last, 1
    if commas:
        if last.word(1) not in _PAUSES:
            return None
        step = 2
    elif last.word(1) == "'s" and last.word(2) == "name":
        step = 3
    between = []
    while (word := last.beside(step)) and not word.text[0].isupper() and _links_name(word):
        between.append(word)
        step += 1
    holder = _name_at(word, role)
    if holder is None or (between and holder.last.word(1) == "'s") or holder.first.i < role.token.i:
        return None
    if verb := next((word for word in between if word.lemma == "be"), None):
        return Casting(role, holder, role.owner, modes.stance(verb))
    if not commas:
        is_one_word_too_many = role.last.word(1) == "the" and lexicon.category(role.noun) == "person"
        return None if is_one_word_too_many else _taken_for_granted(role, holder)
    after = holder.last
    is_list = after.word(1) == "," and _begins_a_party(after.beside(2))
    if (after.word(1) not in _STOPS and not role.token.passage.in_bible) or is_list:
        return None
    may_be_addressed = after.quoted and role.token.dep not in ("nsubj", "ROOT")
    return _taken_for_granted(
        role, holder, 0.7 if may_be_addressed else 0.8 if after.word(2) == "and" else 0.95
    )


def _links_name(word: Token) -> bool:
    is_anyone = word.lemma in listed("general") and word.word(1) in ("called", "named")
    is_epithet = word.low in listed("epithets")
    return is_anyone or is_epithet or word.lemma in _NAMING or word.low in ("is", "was", "the", "a")


def _begins_a_party(token: Token | None) -> bool:
    return token is not None and token.dep in ("conj", "appos") and _name_at(token) is not None


def _ends_phrase(role: Role) -> bool:
    after = role.last
    if (owner := role.owner) and owner.last.i > after.i:
        after = owner.last
    return after.word(1) in _STOPS or after.word(1) in ("and", "who", "of", "from", "at", "in", "since")


def _said_to_be(role: Role) -> Casting | None:
    """ "Teo is her brother"."""
    verb = role.first.beside(-1)
    while verb and verb.tag == "RB":
        verb = verb.beside(-1)
    is_be = verb and (verb.lemma == "be" or (verb.low == "'s" and role.first.low in _POSSESSIVES))
    if not (verb and is_be) or role.last.word(1) == "'s":
        return None
    if not verb.is_supplied:
        holder = subject_before(verb) if verb.low != "are" or verb.word(-1) == "you" else None
    elif _ends_phrase(role) and not (_named_after(role, commas=True) and _is_own(role)):
        is_field_of_another = verb.word(-2) == "'s" and verb.word(-1) not in ("relation", "job")
        holder = None if is_field_of_another else Party.topic(verb)
    else:
        return None
    return Casting(role, holder, role.owner, modes.stance(verb)) if holder else None


def _is_own(role: Role) -> bool:
    """Whether a role in a note belongs to its topic, rather than being filled by them."""
    return role.owner is None or bool(role.owner.pronoun)


def _named_before(role: Role) -> Casting | None:
    """ "Teo, her brother,", and "Biscuit the cat"."""
    first = role.first
    if first.word(-1) not in _PAUSES:
        holder = _name_at(first.beside(-1)) if first.low == "the" and not role.qualifiers else None
        return _taken_for_granted(role, holder, 0.85) if holder else None
    word = first.beside(-2)
    while word and (word.tag == "CD" or word.text in ",()"):
        word = word.beside(-1)
    holder = _name_at(word)
    if (
        holder is None
        or not _ends_phrase(role)
        or (role.last.word(1) == "and" and not first.passage.in_bible)
    ):
        return None
    is_list = role.last.word(1) == "," and role.token.child("conj") is not None
    is_another = holder.first.word(-1) in ("of", "and") or is_list
    return _taken_for_granted(role, holder, 0.6 if is_another else 0.8 if first.quoted else 0.95)


def _noted(role: Role) -> Casting | None:
    """In a note about Teo, "Ines's brother" standing alone."""
    topic, before = Party.topic(role.token), role.first.beside(-1)
    stands_alone = before is None or before.is_supplied or before.low in (*_STOPS, "and", "so")
    if topic and stands_alone and _ends_phrase(role) and not (role.owner and role.owner.name == topic.name):
        return _taken_for_granted(role, topic, 0.95)
    return None
