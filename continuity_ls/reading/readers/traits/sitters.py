"""Whom a description is of, though they may have no name yet, and the parse may have lost them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity import nouns
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.describing import before, is_possessive, listed, opener
from continuity_ls.reading.readers.traits.equated import said_to_be
from continuity_ls.reading.readers.traits.individuals import bearer, described, described_word, picked_out
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.trait import Bearer
from continuity_ls.reading.tokens import Token

_SOMEONE = nouns.described("person")
_STRANGERS = {"f": nouns.described("woman"), "m": nouns.described("man")}
_GUESSED = 0.88  # of going by word order
_IN_VIEW = 0.65  # that "the grey eyes" are those of the person last spoken of
_JOINERS = frozenset({",", "-", "and", "but", "as", "ever"})
_OWN = frozenset({"his", "hers", "mine", "yours"})


def sitter(word: Token | None) -> Bearer | None:
    """The person or animal that a word stands for, be it only "the stranger" or an unknown "he"."""
    if word is None:
        return None
    whose = bearer(word)
    if word.passage.in_bible or (whose and _is_living(whose) and _is_known(whose)):
        return whose
    word = _most_telling(word)
    if word.entity and word.entity.kind in nouns.LIVING:
        return Bearer(word.entity, max(word.sure, _GUESSED), word, is_stranger=True)
    if gender := nouns.THIRD_PERSON.get(word.low):
        return Bearer(_STRANGERS[gender], _GUESSED, word, is_stranger=True)
    if not _is_someone(word):
        return whose
    is_epithet = word.low not in listed("someone")
    someone = nouns.described(word.text if word.text.istitle() else word.lemma) if is_epithet else _SOMEONE
    return Bearer(replace(someone, kind=Kind.PERSON), _GUESSED, word, is_stranger=True)


def _most_telling(word: Token) -> Token:
    """Of the words that a sentence has for one stranger, the one that best tells them from others."""
    others = [said_to_be(word) if word.is_noun else None]
    if word.dep == "nsubj" and word.head.lemma == "be":
        others.append(word.head.child("attr"))
    if word.low in nouns.THIRD_PERSON and not word.entity:
        others.append(next(filter(_is_epithet, back_from(word)), None))
    found = [each for each in (word, *others) if each and _is_someone(each)]
    pronouns = (each for each in found if each.low in nouns.THIRD_PERSON)
    linked = (each for each in found if each.low in nouns.THIRD_PERSON and each.entity)
    return next(chain(linked, filter(_is_epithet, found), pronouns), word)


def _is_epithet(word: Token) -> bool:
    is_vague = word.low in listed("someone") or word.lemma in nouns.listed("general")
    return word.is_noun and not is_vague and _is_someone(word)


def _is_known(whose: Bearer) -> bool:
    """As "Ada", "her mother" and "the Major" are, but not "the porter"."""
    return whose.entity.is_named or bool(whose.entity.owner or (whose.word and whose.word.text.istitle()))


def _is_someone(word: Token) -> bool:
    """Whether a word means one person or animal, though it may not have been linked to any."""
    if word.entity and word.entity.kind in nouns.LIVING:
        return True
    if word.is_plural or word.dep in ("compound", "amod", "nummod"):
        return False
    if word.low in nouns.THIRD_PERSON or word.low in listed("someone"):
        return True
    is_placed = word.entity is not None and word.entity.kind is Kind.PLACE
    is_proper = word.low in kinds.table("nationality") or not (is_placed or lexicon.category(word.low))
    is_titled = word.text.istitle() and is_proper and bool(word.child("det"))  # "the Spaniard"
    return word.is_noun and (is_titled or nouns.kind_of(word.lemma) is Kind.PERSON)


def owner_of_part(noun: Token) -> Bearer | None:
    """Whose eyes, hair or face they are."""
    if noun.word(1) == "of" and noun.word(2) in _OWN:
        return sitter(noun.beside(2))  # "those eyes of his"
    if face := _face_with(noun):
        return owner_of_part(face)
    word = _heir(noun) or holder(noun)
    if word and word.quoted != noun.quoted:
        return None
    whose = sitter(word)
    start = opener(noun)
    if noun.passage.in_bible or (start and is_possessive(start)) or (whose and _is_living(whose)):
        return whose
    if word and word.i < noun.i and word.lemma in ("face", "head"):
        return _unknown(noun) if word.child("acl") and not word.child("poss") else owner_of_part(word)
    if word and (word.is_plural or word.tag in ("PRP", "WP") or word.low in listed("anyone")):
        return None
    if whose := sitter(_had_by(noun) or _described_before(noun) or _described_after(noun)):
        return whose.doubted(_GUESSED)
    if start and start.low in ("the", "those") and (whose := sitter(_in_view(noun))):
        return whose.doubted(_IN_VIEW)
    return _unknown(noun)


def _face_with(part: Token) -> Token | None:
    """As in "his face, with its black whiskers" and "the grey eyes in Ada's face"."""
    start = opener(part)
    if start and start.low == "its":
        return next((word for word in back_from(start) if word.lemma in ("face", "head")), None)
    is_placed = part.word(1) == "in" and start is not None and start.low in ("the", "those")
    faces = (face for face in syntax.objects_of(part, "in") if face.low == "face" and face.child("poss"))
    return next(faces, None) if is_placed else None


def _heir(noun: Token) -> Token | None:
    """As in "she has her mother's eyes"."""
    relative, verb = noun.child("poss"), noun.head
    is_had = noun.dep == "dobj" and verb.lemma in ("have", "inherit", "get")
    return syntax.subject(verb) if is_had and relative and relative.lemma in nouns.listed("kin") else None


def _unknown(part: Token) -> Bearer | None:
    return Bearer(_SOMEONE, _GUESSED, part, is_stranger=True) if before(part) else None


def _is_living(whose: Bearer) -> bool:
    return whose.entity.kind in nouns.LIVING


def _had_by(noun: Token) -> Token | None:
    """As in "the red hair that she was born with"."""
    verb = noun.child("relcl")
    is_had = verb is not None and (verb.lemma in listed("showing") or verb.low == "born")
    return verb.child("nsubj", "nsubjpass") if verb and is_had and not verb.child("dobj") else None


def _described_before(noun: Token) -> Token | None:
    """Whoever a sentence was describing when it came to a part: "he was thin, with a scar and dark eyes"."""
    is_attached = False
    for word in back_from(noun):
        if word.low in ("with", "by") or (word.low == "of" and word.word(-1) in listed("adults")):
            is_attached = True
        elif word.is_verb and not _is_participle(word):
            is_anothers = not is_attached and any(article.low == "the" for article in noun.kids("det"))
            return None if is_anothers else _subject_shown(word, is_attached)
        elif word.lemma == "face" and word.child("acl") and not word.child("poss"):
            return None
        elif word.tag in ("PRP$", "POS"):
            if lexicon.category(word.head.lemma) == "body" and word.tag == "PRP$":
                return word
        elif _is_someone(word) and word.dep != "poss":
            is_object = word.dep in ("dobj", "pobj", "dative") and (word.is_named or not word.is_noun)
            if not (is_object and noun.lemma == "eye"):  # "she fixed him with cold grey eyes"
                return word if is_attached or word.word(1) == "," else None
    return None


def _described_after(noun: Token) -> Token | None:
    """As in "red hair hung over his collar" and "a black beard hid Tom's chin"."""
    if noun.lemma not in ("hair", "curl", "beard", "moustache"):
        return None
    later = (word for word in noun.sentence.tokens if word.i > noun.i and _is_someone(word))
    whose = next(later, None)
    if whose and whose.word(1) == "'s":
        is_covered = whose.head.lemma in listed("about_the_head") and whose.head.dep == "dobj"
        return whose if is_covered and whose.head.head is noun.head else None
    if whose is None or any(word.entity != whose.entity for word in filter(_is_someone, back_from(noun))):
        return None
    return whose if whose.tag == "PRP$" and whose.head.lemma in listed("about_the_head") else None


def _in_view(noun: Token) -> Token | None:
    """The one person of a paragraph who is not looking at "the grey eyes", or being looked at by them."""
    verb = syntax.verb_of(noun)
    people = [word for word in noun.passage.tokens if not word.quoted and word.entity and _is_someone(word)]
    others = {word.entity for word in people if syntax.verb_of(word) is verb and word.dep != "poss"}
    found = [word for word in people if word.entity not in others and word.low not in nouns.FIRST_PERSON]
    is_sole = len({word.entity for word in found}) == 1
    return found[0] if is_sole and not noun.quoted and syntax.first_conjunct(noun).dep == "nsubj" else None


def _is_participle(verb: Token) -> bool:
    if verb.low in listed("participles"):
        return True
    if (
        verb.lemma in listed("beholding")
        and verb.tag == "VBG"
        and verb.word(1) in ("about", "of", "at", "into")
    ):
        return False
    is_leading = verb.tag in ("VBN", "VBG") and verb.word(-1) in ("with", "and", "a", "-")
    return is_leading or verb.dep in ("amod", "acl", "aux", "auxpass")


def back_from(word: Token) -> Iterator[Token]:
    earlier = reversed(word.sentence.tokens[: word.i - word.sentence.tokens[0].i])
    return takewhile(lambda each: each.quoted == word.quoted and each.low not in ("“", "”"), earlier)


def _subject_shown(verb: Token, is_attached: bool) -> Token | None:
    """A verb's subject, if what follows the verb is their own: "she lifted", "his hat hid"."""
    subject = syntax.subject(verb)
    is_own = verb.lemma in listed("showing") or (is_attached and verb.lemma not in listed("beholding"))
    if subject is None or not is_own:
        return None
    is_worn = lexicon.category(subject.lemma) == "body" or lexicon.is_a(subject.lemma, "clothing")
    return subject.child("poss") if is_worn else subject


def portrayed(adjective: Token) -> Bearer | None:
    """The person whom an adjective describes."""
    whose = described(adjective)
    if (whose and _is_known(whose)) or adjective.passage.in_bible:
        return whose
    word = described_word(adjective)
    whose = sitter(word)
    if whose and word and not whose.is_stranger:
        whose = picked_out(whose, word, adjective)
    if whose is None and (word is None or word.i < adjective.i):
        whose = sitter(_set_off_from(adjective))
        whose = whose and whose.doubted(_GUESSED)
    return whose if whose and whose.entity.kind is Kind.PERSON else None


def _set_off_from(adjective: Token) -> Token | None:
    """As in "Ada, plump and rosy, came out", "he stood there, thin as a rake" and "Tall and grave, she"."""
    following = adjective.beside(1)
    if following is None or following.low not in (",", "and", "but", "as", ".", "in", "with"):
        return None
    noun = adjective.head
    if adjective.dep in ("amod", "compound") and noun.i > adjective.i and noun.is_noun and not noun.is_named:
        return None
    return described_apart(adjective)


def described_apart(adjective: Token) -> Token | None:
    """Whom some words describe that a comma sets off, or that open a sentence."""
    run = list(takewhile(_is_in_run, back_from(adjective)))
    last = adjective.beside(-len(run) - 1)
    if last is not None and (run[-1] if run else adjective).low != ",":
        return None
    if last is not None and _is_someone(last) and last.dep != "pobj":
        return last
    is_of_a_thing = last is not None and last.is_noun and last.dep in ("nsubj", "attr", "dobj", "ROOT")
    return None if is_of_a_thing else syntax.subject(syntax.verb_of(last or adjective))


def _is_in_run(word: Token) -> bool:
    return word.low in _JOINERS or word.tag == "JJ" or word.low in listed("degrees") or _is_hyphened(word)


def _is_hyphened(word: Token) -> bool:
    return "-" in (word.word(1), word.word(-1))
