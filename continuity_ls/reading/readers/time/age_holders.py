"""Whose age a figure is."""

from continuity_ls.reading import syntax
from continuity_ls.reading.bearers import is_living, name_beside
from continuity_ls.reading.readers.time.figures import AGES, Figure, is_cast_list
from continuity_ls.reading.tokens import Token

_LAST_HOUR, _YOUTH = 12, 21
_BESIDE = 8  # words; the parser hangs a loose description from any name in the sentence


def holder_of(figure: Figure) -> Token | None:
    """The word for whoever or whatever is that age."""
    lead, following = figure.lead, figure.last.beside(1)
    if figure.last.low == "birthday":
        return _celebrating(figure)
    if figure.last.word(-1) == "-" and figure.last.low == "old":
        is_attribute = following and (following.is_noun or following.tag == "JJ")
        return _described(_noun_from(following) if following and is_attribute else figure.last, figure.first)
    if lead is None:
        subjects = (word for word in figure.last.sentence.tokens if word.dep == "nsubj" and is_living(word))
        return next(subjects, None) if figure.is_plain and figure.last.word(1) in (",", "and") else None
    if lead.lemma in ("be", "turn", "see", "live") or lead.low == "through":
        return _subject_that_is(figure, syntax.verb_of(lead))
    before = lead.beside(-1)
    if lead.low == "'s" and before and is_living(before) and figure.last.word(1) in ("and", "now", ","):
        return before
    if lead.low == "of" and before and before.lemma in AGES["people"]:
        return _described(before, before)
    if lead.low == "at":
        is_set_off = before is None or before.low in (",", "“", "and", "but")
        is_youth = figure.least <= _YOUTH and figure.last.word(1) in (",", ".")  # "she left at sixteen"
        is_age = figure.is_plain or ((is_set_off or is_youth) and figure.least > _LAST_HOUR)
        return syntax.subject(syntax.verb_of(lead)) if is_age else None
    if lead.low == "for" and before and before.lemma in AGES["people"] and figure.last.word(1) in (".", ","):
        return _identified(before)  # "a tall boy for nine"
    if lead.low in (",", "(", "—") and before:
        return _beside_a_name(figure, before)
    if figure.is_plain and lead.tag == "PRP$":
        return lead
    return _identified(lead) if figure.is_plain and lead.is_noun else None


def _celebrating(figure: Figure) -> Token | None:
    birthday, name = figure.last, figure.last.beside(2)
    if figure.first.word(-1) == "happy":
        return name if name and birthday.word(1) == "," and is_living(name) else None
    verb = syntax.verb_of(birthday)
    return birthday.child("poss") if verb.lemma in ("be", "celebrate") and birthday.dep != "pobj" else None


def _noun_from(word: Token) -> Token:
    while word.dep in ("amod", "compound") and word.head.i > word.i:
        word = word.head
    return word


def _subject_that_is(figure: Figure, verb: Token) -> Token | None:
    subject = syntax.subject(verb)
    if subject is None or verb.child("expl") or (verb.lemma in ("see", "live") and not figure.is_plain):
        return None
    if subject.lemma == "age":
        return syntax.owner(subject)
    return subject if figure.is_plain or (is_living(subject) and subject.low != "it") else None


def _described(noun: Token, first: Token) -> Token | None:
    """In "for a man of sixty, Tom was quick", the description is of the subject."""
    if (first.word(-2), first.word(-1)) in (("for", "a"), ("for", "an")):
        subject = syntax.subject(first.sentence.root)
        return subject if subject and is_living(subject) and not first.quoted else None
    return _identified(noun)


def _beside_a_name(figure: Figure, before: Token) -> Token | None:
    """ "Tom, 41, …", "TOM (41)" and, in a note, "Baker, 41"."""
    in_bible, closer = before.passage.in_bible, figure.last.word(1)
    if not figure.is_plain:
        is_closed = closer in (",", ")", "—", "and") or (in_bible and closer in ("", "."))
        following = figure.last.beside(2)
        is_hailed = before.quoted and not (
            before.tag == "NNP" and closer == "," and figure.least > _LAST_HOUR
        )
        is_address = is_hailed or (following and following.text.istitle() and not is_cast_list(before))
        if not is_closed or (is_address and figure.first.word(-1) == ","):
            return None
    while before.text.isupper() and not before.entity and (name := before.beside(-1)):
        before = name  # the parser makes little of a name in capitals
    if is_living(before) or (figure.is_plain and before.is_noun):
        return _identified(before)
    root = before.sentence.root
    subject = syntax.subject(root) if in_bible and root.is_supplied else None
    is_chapter = figure.first.word(-1) == "(" and figure.least <= _LAST_HOUR
    return subject if subject and is_living(subject) and not is_chapter else None


def _identified(noun: Token) -> Token | None:
    """Whom a description is of: the "Tom" of "Tom, a boy of nine" and "Tom was a boy of nine"."""
    if noun.is_named and noun.dep not in ("attr", "appos"):
        return noun
    if name := name_beside(noun):
        return name
    if noun.dep == "appos" and noun.head.entity and noun.i - noun.head.i < _BESIDE:
        return noun.head
    if noun.dep in ("attr", "acomp"):
        return syntax.subject(noun.head)
    return noun if noun.is_noun and not any(det.low in ("a", "an") for det in noun.kids("det")) else None
