"""What a world does without: "there are no horses", "birds are extinct", "the ship has no guns"."""

from collections.abc import Iterator
from functools import partial

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.readers.limits.bans import WORLD, Rule, asserted, individual, quoted
from continuity_ls.reading.readers.limits.terms import after, before, terms_after, things_after
from continuity_ls.reading.readers.limits.worlds import is_one_thing, noun_of
from continuity_ls.reading.tokens import Token

_listed = partial(lexicon.words, "limits")
_TOLD = 0.85


@reads({"no", "without"})
def there_is_no(no: Token) -> Iterator[Rule]:
    previous = [word for word in before(no) if word.lemma not in _listed("leading") or word.lemma == "have"]
    things, last = things_after(no)
    if len(things) == 1 and no.word(1) == "such" and last.word(1) == "as":
        things, last = things_after(last.beside(1) or last)
    nearest = previous[0] if previous else None
    if no.low == "without":
        if nearest and nearest.lemma in _listed("everywhere"):
            yield from _absences(no, things, last)
    elif any(word.low == "there" for word in previous[:2]) or _stands_alone(no, last):
        yield from _absences(no, things, last)
    elif nearest and nearest.lemma in ("have", "carry") and (owner := syntax.subject(nearest)):
        yield from _lacked(no, owner, things, last)


def _stands_alone(no: Token, last: Token) -> bool:
    """ "No trains." as a note, or "no dragons exist"."""
    following = next((word for word in after(last) if word.is_verb), None)
    if following:
        return following.lemma in ("exist", "remain", "survive") or following.low == "left"
    is_first = no.word(-1) in ("", ",", ";", ":", "and")
    return is_first and no.passage.in_bible and not (no.passage.topic and no.passage.topic.gender)


def _lacked(no: Token, owner: Token, things: list[Token], last: Token) -> Iterator[Rule]:
    noun = noun_of(owner)
    if individual(owner):
        return
    if noun in _listed("everywhere") or (owner.is_supplied and not owner.entity):
        yield from _absences(no, things, last)
    elif no.passage.in_bible and (is_one_thing(owner) or (owner.entity and owner.entity.is_named)):
        own = owner.entity if owner.entity and owner.entity.is_named else None
        yield from _absences(no, things, last, own.name if own else noun)


@reads(_listed("vanished"))
def does_not_exist(word: Token) -> Iterator[Rule]:
    """ "Extinct", "does not exist", "has not been invented", "died out"."""
    verb = syntax.verb_of(word)
    subject = syntax.subject(verb)
    is_denied = modes.stance(word).negated != (word.lemma in _listed("gone"))
    is_whole = word.lemma != "die" or word.word(1) == "out"
    if subject and is_denied and is_whole and not subject.child("poss") and subject.word(-1) != "no":
        if word.lemma in _listed("gone") or word.lemma in ("exist", "invent") or word.passage.in_bible:
            things = syntax.conjuncts(subject)
            yield from _absences(word, things, word, is_worldwide=True)


def _absences(
    token: Token, things: list[Token], last: Token, owner: str = "", *, is_worldwide: bool = False
) -> Iterator[Rule]:
    terms, stance, in_bible = terms_after(last), asserted(syntax.verb_of(token)), token.passage.in_bible
    is_wide = is_worldwide or any(
        word.lemma in _listed("everywhere") for word in (*terms.words, *before(token)[:3])
    )
    is_picked_out = any(
        word.tag in ("TO", "WDT", "WP", "VBG") or word.low in ("like", "that", "for")
        for word in terms.words[:1]
    )
    if stance is None or terms.is_qualified or is_picked_out or not (in_bible or is_wide):
        return
    span = quoted(token, last, *terms.words, *things, *(w for w in before(token)[:3] if w.low == "there"))
    for thing in things:
        deed = Deed.named("", _name(thing))
        if (
            (deed.is_known and not thing.text.istitle())
            or (deed.is_known and in_bible)
            or _is_plain_thing(thing)
        ):
            yield Rule(
                subject=owner or WORLD,
                aspect="has no",
                value=noun_of(thing),
                token=token,
                span=span,
                stance=stance,
                sure=1 if in_bible else _TOLD,
                deed=deed,
                condition=frozenset() if is_wide else terms.condition,
                until=terms.until,
                owner=owner,
            )


def _name(thing: Token) -> str:
    """A thing's noun, or the word before it where that says more: "faster-than-light travel"."""
    sort = thing.beside(-1)
    return (
        noun_of(sort)
        if sort and thing.lemma in _listed("carriers") and sort.tag[:2] in ("NN", "JJ")
        else noun_of(thing)
    )


def _is_plain_thing(thing: Token) -> bool:
    """Whether all of a kind are meant, and the kind is one that can be met with."""
    noun = noun_of(thing)
    narrowing = [w for w in syntax.modifiers(thing) if w.lemma not in _listed("idle") and w.word(1) != "-"]
    category = lexicon.category(noun)
    is_tangible = category in ("animal", "artifact", "plant") or noun in _listed("institutions") | _listed(
        "beings"
    )
    is_noted = thing.passage.in_bible and category in ("food", "substance", "object", "phenomenon", "")
    return (is_tangible or is_noted) and not narrowing and noun not in _listed("vague") and thing.tag != "PRP"
