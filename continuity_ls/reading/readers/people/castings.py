"""Who fills a role: "her cat, Pepper", "Teo is her brother", "Otto, the porter"."""

import re
from dataclasses import dataclass, replace

from continuity_ls.reading import kin, lexicon, modes, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.entries import entries
from continuity_ls.reading.identity.nouns import LIVING, THIRD_PERSON, kind_of, listed
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.parties import (
    POSSESSIVES,
    Party,
    lately_named,
    named_at,
    subject_before,
    with_those_listed,
)
from continuity_ls.reading.readers.people.roles import Role, is_kin_word, role_at
from continuity_ls.reading.tokens import Token

_NAMING = lexicon.words("roles", "naming")
_REPORTING = lexicon.words("roles", "reporting")
_PAUSES = (",", "(", "—", "–", "-", ":", "=")
_STOPS = frozenset({*_PAUSES, "", ".", ";", "!", "?", ")", "”"})
_RELATION_FIELD = re.compile(r"(?i)relat\w+ (?:to|with) (.+)")
_NAME_GIVEN = re.compile(r"(?:(?:his|her|its) name (?:is|was|'s)|(?:he|she|it) (?:is|was) (?:called|named))")
_GOING_ON = frozenset({"and", "who", "whom", "of", "from", "at", "in", "since", "by"})
_NEAR = 12  # words


@dataclass(frozen=True, slots=True)
class Casting:
    role: Role
    holder: Party
    owner: Party | None
    stance: Stance
    sure: float = 1.0

    @property
    def span(self) -> Span:
        owner = (self.owner.first, self.owner.last) if self.owner else ()
        near = (word for word in owner if abs(word.i - self.role.token.i) < _NEAR)
        return Span.over(self.role.first, self.role.last, self.holder.first, self.holder.last, *near)


def casting(role: Role) -> Casting | None:
    """Who fills a role, if the sentence says. For a plural, the first who is listed."""
    if entry := _relation_entry(role):
        return entry
    if role.is_plural:
        found = _named_after(role) or _set_off_after(role) or _one_of(role)
    else:
        found = _named_after(role) or _said_to_be(role) or _set_off_after(role) or _named_before(role)
        found = (
            found
            or _noted(role)
            or _introduced(role)
            or _named_next(role)
            or _apposed(role)
            or _said_again(role)
        )
    return _owned_by_topic(found) if found and role.token.passage.in_bible else found


def castings(role: Role) -> list[Casting]:
    """One for each holder and owner, as in "her sons, Al and Ben" and "the mother of Al and Ben"."""
    if not (found := casting(role)):
        return []
    if role.is_plural and found.holder.first.i > role.token.i:
        holders = with_those_listed(found.holder)
        return [replace(found, holder=holder) for holder in holders if len(holders) > 1]
    if found.owner and found.owner.naming and not role.possessor and role.token.passage.in_bible:
        return [replace(found, owner=owner) for owner in with_those_listed(found.owner)]
    return [found]


def could_be(found: Casting) -> bool:
    """Whether the holder is a person of the right sex. One who is not is being spoken to, or listed."""
    holder, gender = found.holder, kin.gender_of(found.role.noun)
    if holder.entity is None or holder.entity.kind is Kind.ANIMAL:
        return False
    is_set_off = "," in (holder.first.word(-1), holder.last.word(1)) or (
        holder.first.dep == "nsubj" and holder.first.i > found.role.token.i
    )
    return not (is_set_off and {gender, holder.entity.gender} == {"f", "m"})


def bearer(word: Token) -> Party | None:
    """Who is said to be a widow, an only child or unmarried."""
    role = role_at(word)
    if role and (found := casting(role)):
        return found.holder
    if word.dep == "appos" and word.is_named:
        return Party.at(word)
    if word.dep == "conj":
        return bearer(word.head) if not word.head.is_verb else subject_before(word)
    if word.dep in ("attr", "acomp") or (role and role.first.word(-1) in ("as", "being")):
        return Party.at(syntax.subject(syntax.verb_of(word)))
    is_fragment = word.sentence.tokens[0].is_supplied and word.dep not in ("pobj", "dobj", "amod", "poss")
    return Party.topic(word) if is_fragment else None


def _relation_entry(role: Role) -> Casting | None:
    """In Ana's note, "Teo: brother" and "Teo (brother)". In Teo's, "Relation to Ana: brother"."""
    token = role.token
    passage, topic = token.passage, Party.topic(token)
    if not (topic and role.path) or role.possessor or token.is_supplied or role.last.word(1) in ("of", "to"):
        return None
    if label := _RELATION_FIELD.fullmatch(passage.paragraph.label):
        return Casting(role, topic, Party.called(label[1], token), Stance())
    if any(
        not word.is_supplied
        for word in token.sentence.tokens
        if word.i < role.first.i and word.low != "(" and word.entity != topic.entity
    ):
        return None
    if not (noted := entries(passage)):
        return None
    own, *outer = noted
    is_listed = own.spelling == passage.paragraph.label or role.first.word(-1) == "("
    if not is_listed or role.is_plural or named_at(role.last.beside(1)) or _set_off_after(role):
        return None
    is_someone = outer and not outer[0].spelling.startswith("The ")  # rather than a family or a place
    return Casting(role, topic, Party.called(outer[0].spelling, token) if is_someone else None, Stance(), 0.9)


def _owned_by_topic(found: Casting) -> Casting:
    """In a note, a role with no clear owner belongs to whom the note is about."""
    owner, token = found.owner, found.role.token
    is_unclear = found.role.first.low != "the" if owner is None else owner.name in ("", found.holder.name)
    topic = Party.topic(token)
    if is_unclear and topic and topic.name != found.holder.name and (owner is None or owner.pronoun):
        return replace(found, owner=topic)
    return found


def _taken_for_granted(role: Role, holder: Party, sure: float = 1.0) -> Casting:
    return Casting(role, holder, role.owner, modes.stance(role.token).given, sure)


def _name_from(role: Role, step: int) -> tuple[Party, list[Token]] | None:
    """The name that follows a role, and the words that lead to it. An animal's may be all title: "Major"."""
    between: list[Token] = []
    while (word := role.last.beside(step + len(between))) and _leads_to_name(word):
        between.append(word)
    is_titled = role.path and between and between[-1].low == "the"  # "her uncle the Colonel"
    holder = Party.at(word) if is_titled or kind_of(role.noun) is Kind.ANIMAL else named_at(word)
    if not (holder and holder.naming) or holder.first.i < role.token.i:
        return None
    return None if between and holder.last.word(1) == "'s" else (holder, between)


def _leads_to_name(word: Token) -> bool:
    if word.text[0].isupper() and word.low != "the":
        return False
    is_anyone = word.lemma in listed("general") and word.word(1) in ("called", "named")
    is_link = word.lemma in _NAMING or word.low in ("is", "was", "are", "were", "the", "a")
    return is_anyone or is_link or word.low in listed("epithets")


def _named_after(role: Role) -> Casting | None:
    """As in "her cat Pepper" and "her cat is called Pepper"."""
    last = role.last
    if not (found := _name_from(role, 3 if (last.word(1), last.word(2)) == ("'s", "name") else 1)):
        return None
    holder, between = found
    if verb := next((word for word in between if word.lemma == "be"), None):
        return Casting(role, holder, role.owner, modes.stance(verb))
    is_second_object = (
        last.word(1) == "the" and kind_of(role.noun) is Kind.PERSON and not (role.path and role.possessor)
    )
    is_second_object |= bool(role.path) and role.first.word(-1) in ("called", "calls", "named")
    return None if is_second_object else _taken_for_granted(role, holder)


def _set_off_after(role: Role) -> Casting | None:
    """As in "her cat, Pepper,"."""
    if role.last.word(1) not in _PAUSES or not (found := _name_from(role, 2)):
        return None
    holder, in_bible = found[0], role.token.passage.in_bible
    after = holder.last
    if role.is_plural:
        return _taken_for_granted(role, holder, 0.9)
    if not in_bible and (after.word(1) not in _STOPS or named_at(after.beside(2))):
        return None
    may_be_addressed = after.quoted and role.token.dep not in ("nsubj", "ROOT")
    if role.first.low == "your" and (may_be_addressed or role.first.entity == holder.entity) and role.path:
        return None
    may_be_listed = after.word(2) == "and" and bool(role.token.child("conj") or after.child("conj"))
    return _taken_for_granted(
        role, holder, 0.72 if may_be_addressed or (may_be_listed and not in_bible) else 0.95
    )


def _ends_phrase(role: Role) -> bool:
    owner = role.owner
    last = owner.last if owner and owner.last.i > role.last.i else role.last
    if last is not role.last and last.word(1) == "the":  # "brother to Otto the porter"
        return True
    return last.word(1) in _STOPS or last.word(1) in _GOING_ON


def copula(role: Role) -> Token | None:
    """The "is" of "that is her brother"."""
    verb = role.first.beside(-1)
    while verb and (verb.tag == "RB" or verb.low == "only"):
        verb = verb.beside(-1)
    if (
        verb is None
        or role.last.word(1) == "'s"
        or (role.qualifiers and role.token.text.istitle() and not role.possessor and role.path)
    ):
        return None
    return verb if verb.lemma == "be" or (verb.low == "'s" and role.first.low in POSSESSIVES) else None


def is_reported(role: Role) -> bool:
    """As in "he told the clerk that she was his niece", which may be a mistake or a lie."""
    verb = copula(role)
    above = verb.head if verb and verb.dep == "ccomp" and verb.head.i < verb.i else None
    return bool(
        above and above.lemma in _REPORTING and above.tag == "VBD" and above.quoted == role.token.quoted
    )


def _one_of(role: Role) -> Casting | None:
    """As in "Teo is one of her cousins" and "Teo, the tallest of her sons,"."""
    which = role.first.beside(-2) if role.first.word(-1) == "of" and role.possessor else None
    if which is None or not (which.low in ("one", "elder", "eldest") or which.tag in ("JJS", "JJR")):
        return None
    whole = replace(role, first=which.beside(-1) or which) if which.word(-1) == "the" else None
    whole = whole or replace(role, first=which)
    return _said_to_be(whole) or _named_before(whole)


def _apposed(role: Role) -> Casting | None:
    """As in "her brother (the younger one) Teo", and where a comma is missing."""
    token = role.token
    if not (role.path and role.possessor) or token.entity is None or role.last.word(1) == "'s":
        return None
    after = role.last.beside(1)
    if after and after.low == "(":
        close = next((word for word in token.sentence.tokens if word.i > after.i and word.low == ")"), None)
        holder = named_at(close.beside(1)) if close else None
    else:
        is_subject = after and after.is_verb and role.first.word(-1) == ","
        holder = named_at(role.first.beside(-2)) if is_subject else None
    return _taken_for_granted(role, holder, 0.85) if holder and holder.entity == token.entity else None


def _said_again(role: Role) -> Casting | None:
    """As in "he is my uncle, my mother's brother"."""
    before = role.first.beside(-2) if role.path and role.possessor and role.first.word(-1) == "," else None
    first = role_at(before) if before and is_kin_word(before.lemma) and role.last.word(1) in _STOPS else None
    if first and role.possessor and is_kin_word(role.possessor.last.lemma) and (found := _said_to_be(first)):
        return replace(found, role=role, owner=role.owner)
    return None


def _said_to_be(role: Role) -> Casting | None:
    """As in "Teo is her brother"."""
    if not (verb := copula(role)):
        return None
    holder = _topic_filling(role, verb) if verb.is_supplied else _subject_filling(role, verb)
    return Casting(role, holder, role.owner, modes.stance(verb)) if holder else None


def _subject_filling(role: Role, verb: Token) -> Party | None:
    holder = subject_before(verb) if verb.low != "are" or verb.word(-1) == "you" else None
    if holder and holder.pronoun in THIRD_PERSON and not holder.entity and role.owner:
        return lately_named(holder.first, other_than=role.owner.name)
    return holder


def _topic_filling(role: Role, verb: Token) -> Party | None:
    """A note's topic, unless the field names someone of theirs, as "Family: her son, Teo" does."""
    names_another = _set_off_after(role) and (role.owner is None or role.owner.pronoun)
    is_about_another = verb.word(-2) == "'s" and verb.word(-1) not in ("relation", "job")
    return Party.topic(verb) if _ends_phrase(role) and not (names_another or is_about_another) else None


def _named_before(role: Role) -> Casting | None:
    """As in "Teo, her brother," and "Pepper the cat"."""
    first = role.first
    if first.word(-1) in ("being", "as") and first.word(-2) == "," and role.path:
        first = first.beside(-1) or first
    if first.word(-1) not in _PAUSES:
        holder = named_at(first.beside(-1)) if first.low == "the" and not role.qualifiers else None
        return _taken_for_granted(role, holder, 0.85) if holder else None
    if first.quoted and first is role.token and not (role.path and role.last.word(1) in ("of", "to")):
        return None  # someone else is spoken to: "This is Teo, Sergeant."
    word = first.beside(-2)
    while word and (word.tag == "CD" or word.text in ",()"):
        word = word.beside(-1)
    holder = named_at(word)
    if (
        holder is None
        or not _ends_phrase(role)
        or (role.last.word(1) == "and" and not first.passage.in_bible)
    ):
        return None
    is_listed = role.last.word(1) == "," and any(not word.is_verb for word in role.token.kids("conj"))
    is_doubtful = is_listed or holder.first.word(-1) == "and" or _follows_another(holder)
    return _taken_for_granted(role, holder, 0.6 if is_doubtful else 0.8 if first.quoted else 0.95)


def _follows_another(party: Party) -> bool:
    """As in "a friend of Teo", where what comes next may describe either."""
    before = party.first.beside(-2) if party.first.word(-1) == "of" else None
    return before is not None and (before.tag == "NNP" or kind_of(before.lemma) is Kind.PERSON)


def _noted(role: Role) -> Casting | None:
    """In a note about Teo, "Ines's brother" standing alone."""
    topic, before = Party.topic(role.token), role.first.beside(-1)
    stands_alone = before is None or before.is_supplied or before.low in (*_STOPS, "and", "so")
    if topic and stands_alone and _ends_phrase(role) and not (role.owner and role.owner.name == topic.name):
        return _taken_for_granted(role, topic, 0.95)
    return None


def _introduced(role: Role) -> Casting | None:
    """As in "This is Teo. My brother."."""
    is_fragment = (
        role.first.word(-1) in ("", "“")
        and role.last.word(1) in (".", ",")
        and role.last.word(2) in ("", "”")
    )
    if not (role.possessor and role.token.quoted and is_fragment):
        return None
    spoken = [
        word for word in role.token.passage.tokens[: role.first.i] if word.quoted and word.low[0].isalpha()
    ]
    holder = named_at(spoken[-1]) if spoken else None
    is_presented = (
        holder and holder.first.word(-2) in ("this", "that") and holder.first.word(-1) in ("is", "'s")
    )
    return _taken_for_granted(role, holder, 0.95) if holder and is_presented else None


def _named_next(role: Role) -> Casting | None:
    """As in "They gave me a maid. Her name was Dorrie."."""
    sentence = role.token.sentence
    following = sentence.passage.sentences[sentence.index + 1 :][:1]
    words = following[0].tokens[:4] if following else []
    if len(words) < 4 or not _NAME_GIVEN.fullmatch(" ".join(word.low for word in words[:3])):
        return None
    later = (word for word in sentence.tokens if word.i > role.last.i and word.tag == "NN")
    holder = None if any(kind_of(word.lemma) in LIVING for word in later) else named_at(words[3])
    return _taken_for_granted(role, holder, 0.95) if holder else None
