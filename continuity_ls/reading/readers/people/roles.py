"""A noun for someone's part, with what qualifies it and whose it is: "Ines's older half-brother".

The phrase is read from the order of its words, as the parser mistakes so many of them.
"""

from dataclasses import dataclass

from continuity_ls.reading import kin, lexicon, syntax
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.identity.nouns import listed, plain
from continuity_ls.reading.readers.people.parties import POSSESSIVES, Party, subject_before
from continuity_ls.reading.tokens import Token

_MOST_QUALIFIERS = 6
_OFFSPRING = lexicon.groups("kin", "offspring")
_SIBLINGS = frozenset({"sister", "brother", "sisters", "brothers"})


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
    def path(self) -> str:
        """The relation that it names, or "" if it names none."""
        if not self.said.isdisjoint(kin.listed("unlike")) or self.token.word(1) in _SIBLINGS:
            return ""
        path = kin.path_of(self.noun)
        return kin.FORMER_SPOUSE if path == kin.SPOUSE and "former" in self.said else path

    @property
    def owner(self) -> Party | None:
        """Whose it is: "her son", "the son of Ines", "she has a son"."""
        if self.possessor:
            return self.possessor
        link, verb = self.last.beside(1), self.first.beside(-1)
        if link and (link.low == "of" or (link.low == "to" and self.first.low != "a")):
            party = Party.at(link.beside(1))
            is_whole = party and party.last.word(1) != "'s" and party.first.tag != "PRP$"
            if owner := party if is_whole else Party.at(link.child("pobj")):
                is_bare = self.first is self.words[0] and self.first.word(-1) in (
                    ",",
                    "is",
                    "was",
                    "and",
                    "so",
                )
                return owner if link.low == "of" or link.head is self.token or is_bare else None
        return subject_before(verb) if verb and verb.lemma == "have" else None


def is_kin_word(lemma: str) -> bool:
    return bool(kin.path_of(plain(lemma)))


def may_be_kin(lemma: str) -> bool:
    return lemma in _OFFSPRING or is_kin_word(lemma)


def role_at(token: Token) -> Role | None:
    """The phrase whose noun a word is. None if it only qualifies another, as in "sister ship"."""
    words = _whole_noun(token)
    after = words[-1].beside(1)
    if after and (_is_hyphen(after) or (after.tag == "NN" and after.text.islower() and token.head is after)):
        return None
    lemmas = (word.lemma for word in words if word.text != "-")
    noun = "-".join(plain(lemma) if is_kin_word(lemma) else lemma for lemma in lemmas)
    first, qualifiers = words[0], list[Token]()
    while (word := first.beside(-1)) and _qualifies(word) and len(qualifiers) < _MOST_QUALIFIERS:
        qualifiers.insert(0, first := word)
    first, possessor = _opening(first)
    if noun in _OFFSPRING and _is_offspring(first, possessor, qualifiers):
        noun = _OFFSPRING[noun]
    return Role(token, noun, words, tuple(qualifiers), first, possessor)


def _is_offspring(first: Token, possessor: Party | None, qualifiers: list[Token]) -> bool:
    """Unlike "my dear boy", "my sister's boy" and "her two boys" are sons."""
    is_counted = any(word.tag == "CD" or word.low in kin.listed("of_offspring") for word in qualifiers)
    if possessor:
        return is_counted or is_kin_word(possessor.last.lemma)
    verb = first.beside(-1)
    return is_counted and verb is not None and verb.lemma in kin.listed("having")


def traced(owner: Party, owned: Role) -> tuple[Party, str, str]:
    """Ana, the path to her mother and her mother's sex, for the owner in "Ana's mother's brother"."""
    word = owner.last
    is_noun = word is not owned.token and not word.is_supplied
    role = role_at(word) if is_noun and not (owner.naming and owner.naming.name.words) else None
    if role is None or not role.path:
        return owner, "", ""
    if whose := role.possessor or (role.owner if role.last.word(1) == "of" else None):
        further, through, _ = traced(whose, role)
        return further, kin.joined(through, role.path), kin.gender_of(role.noun)
    if word.speaker and role.path == kin.PARENT and role.first is word:  # "father's aunt"
        return Party(word, word, word.speaker, 0.85), role.path, kin.gender_of(role.noun)
    return owner, "", ""


def is_only_called_so(role: Role) -> bool:
    """As in "Bless you, my son", "her pupils were her children" and "they took him for her husband"."""
    before, token = role.first.word(-1), role.token
    is_endearment = role.noun in kin.listed("endearing") and is_vocative(role.first, role.last)
    is_endearment &= not (before in ("", "“") and role.last.word(1) == ".")  # an answer
    is_figure = role.is_plural and token.dep == "attr" and role.first.tag == "PRP$" and not role.qualifiers
    is_likened = before in ("for", "as") or token.dep in ("oprd", "ccomp")
    is_passed_off = is_likened and syntax.verb_of(token).lemma in kin.listed("passing")
    is_comrade = (role.last.word(1), role.last.word(2)) == ("in", "arms")
    return is_endearment or (is_figure and before in ("all", "been", "were")) or is_passed_off or is_comrade


def _opening(start: Token) -> tuple[Token, Party | None]:
    """A phrase's first word and its possessor, given where its qualifiers start."""
    word, before = start.beside(-1), start.beside(-2)
    if word and word.low in POSSESSIVES:
        return word, Party.at(word)
    if word and before and word.tag == "POS":
        possessor = Party.at(before) or Party(before, before, None, 0)
        whose = None if possessor.naming or before.is_supplied else role_at(before)
        first = whose.first if whose else possessor.first
        epithet = first.beside(-1) if first.word(-1) in listed("epithets") else None
        return epithet or first, possessor
    return word if word and word.tag == "DT" else start, None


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
    if word.low == "and":  # "my only and younger brother"
        return word.word(-1) in ("only", "own")
    if word.tag == "VBN":
        return word.word(-1) in ("-", "the", "a", "an", *POSSESSIVES)
    is_name = word.text[0].isupper() and word.entity is not None
    return word.tag.startswith(("JJ", "CD", "NN")) and not (word.is_plural or is_name or word.is_supplied)
