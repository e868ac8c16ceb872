"""Words a suspicion as a conflict, with a swap of its two words as the repair."""

from continuity_ls.checks.clashes.relations import Relation, relations
from continuity_ls.checks.clashes.sorts import classes
from continuity_ls.checks.clashes.suspicion import Suspicion
from continuity_ls.checks.clashes.words import Word, about
from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.findings import Keep
from continuity_ls.reading import numbers, syntax
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology

_REACH = 7  # words quoted on each side of the one at issue
_FULL = 30  # words
_DANGLING = ("IN", "TO", "DT", "CC", "PRP$")


def report(suspicion: Suspicion, confidence: float) -> Conflict:
    earlier, later = suspicion.earlier, suspicion.later
    here, there = excerpt(later.token), excerpt(earlier.token)
    told = _in_full(earlier.token) if earlier.term == later.term else there
    is_a_swap = suspicion.are_rivals and _are_swappable(earlier, later)
    return Conflict(
        code=suspicion.code,
        message=misfit(here, told, chronology.where(earlier.token, seen_from=later.token)),
        at=_underline(later) if is_a_swap else here,
        evidence=(there,),
        confidence=confidence,
        subject=about(earlier.token) or about(later.token) or earlier.token.lemma,
        point=f"“{_written(later).text.lower()}” against “{there.text.lower()}”",
        proposals=(_swap(later, earlier, Keep.BIBLE), _swap(earlier, later, Keep.PROSE)) if is_a_swap else (),
    )


def misfit(here: Span, there: Span, where: str) -> str:
    return f"{_quoted(here)} here does not fit {_quoted(there)} {where}."


def excerpt(token: Token) -> Span:
    """The clause around a word, cut short if it runs far."""
    clause = syntax.clause(token)
    near = (word for word in token.sentence.tokens if abs(word.i - token.i) <= _REACH and word.dep != "punct")
    words = [word for word in near if clause.start <= word.start and word.end <= clause.end]
    while words and words[-1].tag in _DANGLING:
        words.pop()
    return Span.over(token, *words)


def _in_full(token: Token) -> Span:
    """A word's sentence, unless that is long. What became of a thing may be told in any of its clauses."""
    words = [word for word in token.sentence.tokens if word.dep != "punct"]
    return Span.over(token, *words) if len(words) <= _FULL and not token.passage.in_bible else excerpt(token)


def _quoted(span: Span) -> str:
    label = span.passage.paragraph.label
    words = f"{label}: {span.text}" if label and span.start < 0 else span.text
    return f"“{words.replace('“', '‘').replace('”', '’')}”"


def _written(word: Word) -> Span:
    number = numbers.number_at(word.token)
    return Span.over(*number[1]) if number else Span.over(word.token)


def _underline(word: Word) -> Span:
    """A word, with the noun that it describes."""
    token, own = word.token, _written(word)
    describes = token.head.is_noun and 0 < token.head.i - token.i <= 2 and not token.head.is_supplied
    return Span(own.passage, own.start, token.head.end) if describes else own


def _are_swappable(one: Word, other: Word) -> bool:
    """Whether two words are the same kind of thing, in the same form. A year is not, of an age."""
    if one.is_number and other.is_number:
        is_far = relations(one.term, other.term) & Relation.FAR
        return (
            not is_far
            and "#1" not in (one.term, other.term)
            and one.token.head.lemma == other.token.head.lemma
        )
    kind, other_kind = (classes(word.term, word.token.tag)[:1] for word in (one, other))
    return one.token.tag == other.token.tag and not one.token.is_verb and kind == other_kind


def _swap(old: Word, new: Word, keep: Keep) -> Proposal:
    span, text = _written(old), _written(new).text
    if old.is_number and new.is_number and (value := float(new.term[1:])).is_integer():
        text = numbers.spell(int(value), like=span.text)
    elif new.token.tag[:3] != "NNP":
        text = text.lower()

    def still_read(passage: Passage) -> bool:
        """Whether the new word is read as the same kind of word, and so is still compared."""
        put = (token for token in passage.tokens if span.start - 1 <= token.start <= span.start + len(text))
        return any(numbers.number_at(t) if old.is_number else t.tag == old.token.tag for t in put)

    return reword(span, text, keep, still_read)
