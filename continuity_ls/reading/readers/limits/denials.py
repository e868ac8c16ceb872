"""Clauses that deny a deed: "cannot swim", "never learned to drive", "speaks no Dutch", "nobody can fly"."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.deeds import ARTS, LANGUAGES, Deed, is_language
from continuity_ls.reading.readers.limits.bans import noun_of
from continuity_ls.reading.readers.limits.terms import Terms, after, before, terms_after, things_after
from continuity_ls.reading.tokens import Token

Act = tuple[Token, Token | None]  # a verb, with one of its objects

NEGATORS = frozenset(
    {"not", "never", "no", "nobody", "neither", "unable", "incapable", "impossible", "refuse"}
)
_BRIDGES, _SCHOOLING = lexicon.words("limits", "bridges"), lexicon.words("limits", "schooling")
_ABLE = _SCHOOLING | {"can", "could", "able", "unable", "capable", "incapable", "impossible"}
_PHRASAL: dict[str, str] = lexicon.data("deeds")["phrasal"]
_VAGUE = lexicon.words("limits", "vague")
_TELLING = frozenset(
    {*LANGUAGES, *ARTS, *lexicon.words("limits", "beings"), "magic", "drink", "licence", "license"}
)
_LACKING = lexicon.words("limits", "lacking")
_LEADING, _SKILLS = lexicon.words("limits", "leading"), lexicon.words("limits", "skills")
_RUDIMENTS = frozenset({"thing", "anything"})  # "never learned the first thing about…"


class Manner(StrEnum):
    CANNOT = "cannot"
    NEVER = "never"
    DOES_NOT = "does not"


@dataclass(frozen=True, slots=True)
class Denial:
    negator: Token
    subject: Token | None
    verb: Token
    manner: Manner
    lead: frozenset[str]  # the words around the negator, as written: "had", "never", "learned", "to"
    acts: tuple[Act, ...]
    terms: Terms
    last: Token

    @property
    def is_passive(self) -> bool:
        return self.verb.tag == "VBN" and not self.lead.isdisjoint({"be", "is", "are", "was", "were", "been"})

    @property
    def is_past(self) -> bool:
        is_inflected = self.verb.tag in ("VBD", "VBN") and self.verb.low != self.verb.lemma
        return is_inflected or not self.lead.isdisjoint({"did", "would", "could", "had"})

    @property
    def is_unlearnt(self) -> bool:
        return any(lexicon.lemma(word, "VBN") in _SCHOOLING for word in (*self.lead, self.verb.low))

    @property
    def deeds(self) -> list[Deed]:
        named = (_deed(verb, thing) for verb, thing in self.acts)
        return list(dict.fromkeys(deed for deed in named if deed))


@lru_cache(1)  # several readers ask, one after another
def denial_at(negator: Token) -> Denial | None:
    previous = negator.beside(-1)
    if found := _not_a_word(negator):
        return found
    if negator.word(1) in LANGUAGES:  # "speaks Welsh but no French"
        previous = next((word for word in before(negator) if word.lemma in _LACKING), None)
    if negator.low == "no" and previous and previous.lemma in _LACKING:
        things, last = things_after(negator)
        acts = [(previous, thing) for thing in things]
        return (
            _denial(negator, previous, [previous], acts, last)
            if acts and not _is_everyday(previous)
            else None
        )
    if negator.low in ("never", "not") and negator.word(1) == "to":  # "to each other, but never to humans"
        return None
    is_subject = negator.low in ("no", "nobody") and negator.word(1) != "longer"
    if is_subject and previous and previous.is_noun and negator.sentence.tokens[0].tag != "IN":
        return None  # "a notice nobody reads"
    start = _subject_end(negator) if is_subject else _pair_end(negator)
    verb = _verb_after(start)
    if verb is None or _is_everyday(verb):
        return None
    lead = [word for word in after(start) if word.i < verb.i] + [negator, *_auxiliaries(negator)]
    return _denial(negator, verb, lead, *_acts(verb))


def _not_a_word(negator: Token) -> Denial | None:
    """ "Has not a word of Dutch"."""
    verb, language = negator.beside(-1), negator.beside(4)
    is_worded = negator.word(2) == "word" and negator.word(3) == "of" and negator.word(4) in LANGUAGES
    return (
        _denial(negator, verb, [verb], [(verb, language)], language)
        if is_worded and verb and language and verb.is_verb
        else None
    )


def _is_everyday(verb: Token) -> bool:
    """Most denials in prose are of saying, knowing or wanting, and are not worth reading further."""
    return not verb.passage.in_bible and verb.lemma in _VAGUE and not verb.sentence.has(_TELLING)


def _subject_end(negator: Token) -> Token:
    last = negator if negator.low == "nobody" else things_after(negator)[1]
    where = last.beside(1)
    return things_after(where)[1] if where and where.low in ("in", "on", "aboard") else last


def _pair_end(negator: Token) -> Token:
    """The end of the subject in "neither Ada nor her son can swim", or else the negator."""
    first = negator.head if negator.low == "neither" else None
    second = first.child("conj") if first and first.dep == "nsubj" else None
    return second.subtree()[-1] if second else negator


def _auxiliaries(negator: Token) -> list[Token]:
    found = []
    for word in before(negator):
        if word.lemma not in _LEADING:
            break
        found.append(word)
    return found


def _verb_after(start: Token) -> Token | None:
    """The verb that is denied, past any "even", "been able to" or "learned how to"."""
    for word in _past_a_lifetime(after(start)):
        following = word.beside(1)
        leads_on = following and (following.lemma in _BRIDGES or following.is_verb or word.low == "to")
        if word.low == "having" or (word.lemma in _BRIDGES and (leads_on or not word.is_verb)):
            continue
        return word if word.is_verb or _is_mistagged(word) else None
    return None


def _past_a_lifetime(words: list[Token]) -> list[Token]:
    """Without the "in all her life" of "had never in all her life been able to swim"."""
    lows = [word.low for word in words[:7]]
    end = next((at for at, low in enumerate(lows) if low in ("life", "lives", "days")), None)
    if end is None or "in" not in lows[:2] or any(word.is_verb for word in words[:end]):
        return words
    return words[end + 1 + (words[end].word(1) == ",") :]


def _is_mistagged(word: Token) -> bool:
    """The "whistle" of "cannot whistle" is a verb, but not that of "a shout, not whistle"."""
    if word.tag[:2] not in ("NN", "JJ") or word.text.istitle():
        return False
    if word.word(-1) in ("not", "n't"):
        helper = word.beside(-2)
        return helper is not None and helper.lemma in _LEADING and helper.lemma != "be"
    is_said_of = word.word(-2) in ("is", "was", "are", "")
    return word.word(-1) in ("to", "never", "can", "neither") and not is_said_of


def _acts(verb: Token) -> tuple[list[Act], Token]:
    """Each verb of "read music or play a note" with its object, and the last of their words."""
    things, last = things_after(verb.beside(1) or verb if plain_verb(verb) != verb.lemma else verb)
    if (foot := verb.beside(1)) and foot.low == "foot" and (preposition := verb.beside(2)):
        verb, (things, last) = foot, things_after(preposition)
    elif last.lemma in _RUDIMENTS and last.word(1) == "about":
        things, last = things_after(last.passage.tokens[last.i + 1])
    elif not things and (thing := _oblique(verb)):
        things, last = [thing], thing
    following = last.beside(2)
    goes_on = last.word(1) in ("or", "nor") or (last.word(1) in ("and", ",") and not things)
    others: list[Act] = []
    if goes_on and following and _is_alike(verb, following):
        others, last = _acts(following)
        things = things or [thing for _, thing in others if thing and is_language(thing.low)]
    own: list[Act] = [(verb, thing) for thing in things]
    return (own or [(verb, None)]) + others, last


def _oblique(verb: Token) -> Token | None:
    """A noun that names a deed with its verb across a preposition: "show up in mirrors"."""
    plain = Deed.named(verb.lemma)
    nouns = (word for word in after(verb)[:5] if word.is_noun)
    return next(
        (
            n
            for n in nouns
            if (deed := Deed.named(verb.lemma, n.lemma)).is_known and deed != plain and not deed.is_linguistic
        ),
        None,
    )


def _is_alike(verb: Token, other: Token) -> bool:
    if other.word(-1) in ("or", "nor"):
        return "verb" in lexicon.parts(other.low)
    return other.tag == verb.tag == "VB" and other.lemma not in _LEADING


def _denial(
    negator: Token, verb: Token, lead: list[Token], acts: Sequence[Act], last: Token
) -> Denial | None:
    words = frozenset(word.low for word in lead)
    lemmas = {word.lemma for word in lead}
    if not lemmas.isdisjoint({"should", "must", "may", "might", "shall", "need", "dare"}) or (
        verb.tag == "VBG" and "incapable" not in words and "able" not in words
    ):
        return None
    if not lemmas.isdisjoint(_ABLE) or verb.lemma in _SCHOOLING:
        manner = Manner.CANNOT
    else:
        manner = Manner.NEVER if words & {"never", "ever", "refuses"} else Manner.DOES_NOT
    terms = terms_after(last)
    return Denial(
        negator, _subject(negator, verb), verb, manner, words, tuple(acts), terms, (last, *terms.words)[-1]
    )


def _subject(negator: Token, verb: Token) -> Token | None:
    if negator.word(1) == "having":  # "Ada, never having learned, …"
        return next((word for word in negator.sentence.tokens if word.dep in ("nsubj", "nsubjpass")), None)
    if negator.low == "nobody":
        return negator
    if negator.low == "no" and negator.i < verb.i:
        return next(iter(things_after(negator)[0]), None)
    if _pair_end(negator) is not negator:
        return negator.head
    first = min(negator, verb, *_auxiliaries(negator), key=lambda word: word.i)
    nearest = first.beside(-1)
    found = syntax.subject(verb) or syntax.subject(syntax.verb_of(negator))
    found = next((name for name in found.kids("appos") if name.tag == "NNP"), found) if found else None
    if found and found.i < first.i:
        return found
    return nearest if nearest and (nearest.is_noun or nearest.tag == "PRP") else None


def plain_verb(verb: Token) -> str:
    """ "Remove", for the "takes" of "takes off"."""
    return _PHRASAL.get(f"{verb.lemma} {verb.word(1)}", verb.lemma)


def _deed(verb: Token, thing: Token | None) -> Deed | None:
    if thing is None:
        return Deed.named(plain_verb(verb))
    if thing.low.endswith(("self", "selves")):
        is_emphatic = verb.lemma in _SKILLS or Deed.named(verb.lemma).is_skill  # "can't write myself"
        return Deed.named(verb.lemma) if is_emphatic else Deed(verb.lemma, "themselves")
    if thing.tag == "PRP":
        language = next((word for word in verb.passage.tokens if is_language(word.low)), None)
        return Deed.named(verb.lemma, language.low) if language and thing.low == "it" else None
    is_coined_tongue = verb.lemma == "speak" and thing.text.istitle()
    return Deed.named(plain_verb(verb), thing.text if is_coined_tongue else noun_of(thing))
