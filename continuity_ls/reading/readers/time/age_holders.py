"""Whose age a figure is."""

from continuity_ls.reading import syntax
from continuity_ls.reading.bearers import is_living, name_beside
from continuity_ls.reading.identity.nouns import gender_of
from continuity_ls.reading.readers.time.figures import AGES, Figure, is_cast_list
from continuity_ls.reading.tokens import Token

_LAST_HOUR, _YOUTH = 12, 21
_BESIDE = 8  # words; the parser hangs a loose description from any name in the sentence
_PRONOUNS = ("i", "you", "he", "she")


def holder_of(figure: Figure) -> Token | None:
    """The word for whoever or whatever is that age."""
    found = _holder(figure)
    is_settled = found is not None and (is_living(found) or figure.is_plain)
    return found if is_settled or not _stands_alone_in_a_note(figure) else _topic(figure.first) or found


def described_by(figure: Figure) -> Token | None:
    """The noun of "a lad of fourteen", "a girl, barely seventeen" and "a nine-year-old boy"."""
    lead, following = figure.lead, figure.last.beside(1)
    if figure.last.word(-1) == "-" and figure.last.low == "old":
        return _noun_from(following) if following and (following.is_noun or following.tag == "JJ") else None
    noun = lead.beside(-1) if lead and (lead.low == "of" or (lead.low == "," and figure.is_plain)) else lead
    if noun and lead and lead.low == "of" and noun.low == ",":
        noun = noun.beside(-1)  # "a dark man, of perhaps forty"
    is_bare = noun is lead and figure.last.word(1) != "and" and not figure.is_plain
    return noun if noun and noun.lemma in AGES["people"] and not is_bare else None


def _holder(figure: Figure) -> Token | None:
    lead = figure.lead
    if figure.last.low == "birthday":
        return _celebrating(figure)
    if noun := described_by(figure):
        return _described(noun, noun if noun.i < figure.first.i else figure.first)
    if figure.last.word(-1) == "-" and figure.last.low == "old":
        return _described(figure.last, figure.first)
    if figure.last.low == "year" and (own := figure.first.beside(1)) and own.tag == "PRP$":
        subject = syntax.subject(syntax.verb_of(figure.first))
        return subject if subject and subject.entity == own.entity else own  # "in her sixtieth year"
    if lead is None:
        is_set_off = figure.is_plain and figure.last.word(1) in (",", "and")
        return _first_subject(figure.last) if is_set_off else None
    if lead.low in ("though", "although", "being") and lead.i < figure.first.i - (lead.low != "being"):
        return _subject_after(figure)  # "though only nineteen, Ada ran the house"
    if lead.lemma in ("be", "turn", "see", "live") or lead.low in ("through", "ai"):
        return _subject_that_is(figure, syntax.verb_of(lead))
    before = lead.beside(-1)
    if lead.low == "'s" and before and is_living(before) and figure.last.word(1) in ("and", "now", ",", "."):
        return before
    if lead.low == "at":
        return _at_that_age(figure, lead)
    if lead.low == "for" and before and before.lemma in AGES["people"] and figure.last.word(1) in (".", ","):
        return _identified(before)  # "a tall boy for nine"
    if (
        lead.low == "of"
        and before
        and _is_a_person(before)
        and (figure.is_plain or figure.least > _LAST_HOUR)
    ):
        return _described(before, before)
    if lead.low in (",", "(", "—") and before:
        return _spelt_out(figure, before) or _beside_a_name(figure, before)
    if lead.low in _PRONOUNS[2:] and lead.word(-1) == "and" and lead.i < figure.first.i - 1:
        return lead  # "and she only nineteen"
    if lead.low == "and" and figure.least > _LAST_HOUR and figure.last.word(1) in (",", "."):
        return _among_adjectives(lead)
    if figure.is_plain and lead.tag == "PRP$":
        return lead
    return _identified(lead) if figure.is_plain and lead.is_noun else None


def _is_a_person(noun: Token) -> bool:
    return noun.tag == "NN" and is_living(noun) and noun.dep in ("attr", "appos")


def _first_subject(word: Token) -> Token | None:
    return next((each for each in word.sentence.tokens if each.dep == "nsubj" and is_living(each)), None)


def _spelt_out(figure: Figure, before: Token) -> Token | None:
    """ "At my age, fifty-five", "she was very young—nineteen"."""
    if before.low == "age":
        return before.child("poss")
    is_said = (
        before.low in ("old", "young") and before.dep == "acomp" and figure.last.word(1) in (",", ".", "—")
    )
    subject = syntax.subject(before.head) if is_said else None
    return subject if subject and is_living(subject) else None


def _subject_after(figure: Figure) -> Token | None:
    is_set_off = figure.last.word(1) == "," and (figure.is_plain or figure.least > _LAST_HOUR)
    later = (word for word in figure.last.sentence.tokens if word.i > figure.last.i)
    subject = next((word for word in later if word.dep in syntax.SUBJECTS), None) if is_set_off else None
    return subject if subject and is_living(subject) and subject.i - figure.last.i < _BESIDE else None


def _at_that_age(figure: Figure, at: Token) -> Token | None:
    following = figure.last.beside(1)
    is_age = figure.is_plain or figure.least > _LAST_HOUR
    if is_age and following and following.low in _PRONOUNS and following.dep in syntax.SUBJECTS:
        return following  # "she said that at ninety she was entitled"
    is_set_off = at.word(-1) in ("", ",", "“", "and", "but", "who")
    # "She left at sixteen" is an age, but "she drove at fifty" is none.
    is_telling = figure.least <= _YOUTH or figure.least % 5 or "and" in figure.words
    is_last = figure.last.word(1) in (",", ".", "?", "from")
    if (
        figure.first.low.isdigit()
        and not (figure.is_plain or at.passage.in_bible)
        and at.word(-1) not in ("", "“")
    ):
        return None  # "at 21, Harbour Row"
    if not (figure.is_plain or (is_age and (is_set_off or (is_telling and is_last)))):
        return None
    subject = syntax.subject(syntax.verb_of(at))
    return subject if subject and (figure.is_plain or is_living(subject)) else None


def _among_adjectives(joint: Token) -> Token | None:
    """ "Ada was tall, shy and thirty"."""
    word = joint.beside(-1)
    run = []
    while word and (word.tag == "JJ" or word.low == ","):
        run.append(word)
        word = word.beside(-1)
    if word is None or not any(each.tag == "JJ" for each in run):
        return None
    holder = syntax.subject(word) if word.lemma == "be" else word
    return holder if holder and is_living(holder) else None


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
    if subject.dep != "nsubj" or subject.tag == "WP" or verb.dep == "relcl":
        name = verb.beside(-3) if (verb.word(-2), verb.word(-1)) == (",", "who") else None
        subject = name if name and name.is_named and is_living(name) else subject
    return subject if figure.is_plain or (is_living(subject) and subject.low != "it") else None


def _described(noun: Token, first: Token) -> Token | None:
    """In "for a man of sixty, Tom was quick", the description is of the subject."""
    if (first.word(-2), first.word(-1)) in (("for", "a"), ("for", "an")):
        subject = syntax.subject(first.sentence.root)
        return subject if subject and is_living(subject) and not first.quoted else None
    return _identified(noun) or _set_beside(noun)


def _set_beside(noun: Token) -> Token | None:
    """The "she" of "she came in, a tall woman of thirty"."""
    words = noun.sentence.tokens
    article = next((word for word in reversed(words) if word.i < noun.i and word.low in ("a", "an")), None)
    if article is None or article.word(-1) not in (",", "—") or noun.dep in syntax.SUBJECTS:
        return None
    gender = gender_of(noun.lemma)
    subjects = [word for word in words if word.i < article.i and word.dep in syntax.SUBJECTS]
    people = [word for word in words if word.i < article.i and is_living(word) and word.dep != "poss"]
    fitting = [word for word in people if word.entity and gender in ("", word.entity.gender)]
    return fitting[0] if len({word.entity for word in fitting}) == 1 and fitting[0] in subjects else None


def _beside_a_name(figure: Figure, before: Token) -> Token | None:
    """ "Tom, 41, …", "TOM (41)" and, in a note, "Baker, 41"."""
    in_bible, closer = before.passage.in_bible, figure.last.word(1)
    is_dated = closer in ("that", "this", "last", "next") and figure.least > _LAST_HOUR
    if not (figure.is_plain or is_dated):
        is_last = closer in ("", ".") and (in_bible or (before.tag == "NNP" and figure.least > _LAST_HOUR))
        is_closed = closer in (",", ")", "—", "and") or is_last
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
    subject = syntax.subject(root) if (in_bible and root.is_supplied) or is_dated else None
    is_chapter = figure.first.word(-1) == "(" and figure.least <= _LAST_HOUR
    return subject if subject and is_living(subject) and not is_chapter else None


def _stands_alone_in_a_note(figure: Figure) -> bool:
    """As in "A nurse from Leeds, twenty-five, on her first posting"."""
    before = figure.first.beside(-1)
    opens = before is None or before.is_supplied or before.low in (",", ";")
    is_spelled = figure.is_plain or not figure.first.low.isdigit() or figure.first.word(-1) == ","
    is_enclosed = opens and figure.last.word(1) in ("", ".", ",", ";")
    return figure.first.passage.in_bible and is_enclosed and is_spelled and figure.least > _LAST_HOUR


def _topic(word: Token) -> Token | None:
    """Whom a note is about, if nobody else has been named since."""
    people = [each for each in word.passage.tokens if each.i < word.i and is_living(each) and each.is_named]
    return people[0] if len({each.entity for each in people}) == 1 else None


def _identified(noun: Token) -> Token | None:
    """Whom a description is of: the "Tom" of "Tom, a boy of nine" and "Tom was a boy of nine"."""
    if noun.is_named and noun.dep not in ("attr", "appos"):
        return noun
    if name := name_beside(noun):
        return name
    if noun.dep == "appos" and noun.head.entity and noun.i - noun.head.i < _BESIDE:
        return noun if noun.is_named and noun.tag == "NNP" and is_living(noun) else noun.head
    if noun.dep in ("attr", "acomp"):
        return syntax.subject(noun.head)
    return noun if noun.is_noun and not syntax.is_indefinite(noun) else None
