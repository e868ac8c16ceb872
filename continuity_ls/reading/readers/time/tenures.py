"""How long someone has been at something: "a nurse for nine years", "in her nine years on the ward"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.durations import Duration, duration_at
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.tokens import Token

WORK = "work"
_TENURES = {name: frozenset(listed.split()) for name, listed in lexicon.data("time")["tenures"].items()}
_REACH = 9  # words


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Tenure(Claim):
    is_fact: ClassVar[bool] = False

    length: Duration
    posts: frozenset[str]  # as what, where or with whom: "nurse", "ward"
    doings: frozenset[str]  # its verbs, with WORK for any sign of a job


@reads({"year", "decade", "month"})
def tenure(unit: Token) -> Iterator[Tenure]:
    length = duration_at(unit)
    if not (length and length.number) or length.words[-1].word(1) in _TENURES["other_measures"]:
        return
    found = _possessed(length) or _predicated(length)
    if found is None:
        return
    holder, words, stance = found
    telling = [word for word in words if _is_telling(word) and word.entity != holder.entity]
    posts = frozenset(word.name_or_lemma for word in telling if _is_post(word))
    doings = {word.lemma for word in telling if not _is_post(word)}
    if any(word.lemma in _TENURES["working"] or _is_calling(word) for word in words):
        doings.add(WORK)
    if holder.entity and is_living(holder) and (posts or doings):
        yield Tenure(
            subject=holder.entity.name,
            aspect="length of service",
            value=length.span.text.lower(),
            token=unit,
            span=Span.over(*length.words, *telling),
            stance=stance,
            sure=holder.sure,
            length=length,
            posts=posts,
            doings=frozenset(doings),
        )


def _possessed(length: Duration) -> tuple[Token, list[Token], Stance] | None:
    """ "Her nine years as a nurse", "in nine years of nursing she"."""
    lead, last = length.words[0].beside(-1), length.words[-1]
    following = last.beside(1)
    if not (lead and following and (following.low in _TENURES["links"] or following.tag == "VBG")):
        return None
    holder = lead if lead.tag == "PRP$" else lead.beside(-1) if lead.low == "'s" else None
    if lead.low in ("in", "after") and lead.word(-1) in ("", "“"):
        holder = syntax.subject(syntax.verb_of(lead))
    return (holder, _run(last, 1), modes.stance(last).given) if holder else None


def _predicated(length: Duration) -> tuple[Token, list[Token], Stance] | None:
    """ "She has been a nurse for nine years", "nine years she was on the ward"."""
    first, last = length.words[0], length.words[-1]
    lead = first.beside(-2 if first.word(-1) in _TENURES["qualifiers"] else -1)
    before, after = _run(lead, -1) if lead else [], _run(last, 1)
    is_fronted = lead is None or lead.low == "“" or (lead.low == "for" and not before)
    is_bare = last.dep == "npadvmod" and not after  # "she has been with us nine years"
    if not (is_fronted or is_bare or (lead and (lead.low == "for" or lead.lemma in _TENURES["spending"]))):
        return None
    words = [*before, *filter(None, [lead]), *after]
    verb = next(
        (word for word in (after if is_fronted else words[::-1]) if _is_main(word, first, is_fronted)), None
    )
    holder = syntax.subject(verb) if verb else None
    if not (verb and holder) or _is_to_come(verb):
        return None
    return holder, [word for word in words if word.i > holder.i or holder.i > verb.i], modes.stance(verb)


def _is_main(word: Token, number: Token, is_fronted: bool) -> bool:
    is_verb = word.is_verb and word.dep not in ("aux", "auxpass", "amod", "pcomp", "xcomp", "acl")
    return is_verb and (is_fronted or word.i < number.i)


def _is_to_come(verb: Token) -> bool:
    """In prose, "she is here for two years" tells of a plan."""
    finite = syntax.finite(verb)
    return finite.tag in ("VBZ", "VBP") and finite.lemma != "have" and not verb.passage.in_bible


def _run(start: Token, step: int) -> list[Token]:
    """The words on one side of another, as far as its clause goes."""
    found: list[Token] = []
    while len(found) < _REACH and (word := start.beside(step * (len(found) + 1))):
        if (word.dep == "punct" and word.low != "-") or word.low in _TENURES["breaks"]:
            break
        found.append(word)
    return found[::step]


def _is_telling(word: Token) -> bool:
    is_content = word.tag[:2] in ("NN", "VB", "JJ") and word.dep not in ("aux", "auxpass", "amod", "compound")
    return is_content and word.lemma not in _TENURES["idle"] and lexicon.category(word.lemma) != "time"


def _is_post(word: Token) -> bool:
    return not word.is_verb


def _is_calling(word: Token) -> bool:
    return word.word(-1) in ("a", "an", "as", "been") and word.lemma in kinds.table("job")
