"""What a world does without: "there are no horses", "birds are extinct", "the ship has no guns"."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.readers.limits.bans import WORLD, Rule, asserted, cited, individual, noun_of, rule
from continuity_ls.reading.readers.limits.rules import is_one_thing
from continuity_ls.reading.readers.limits.terms import after, before, listed, terms_after, things_after
from continuity_ls.reading.signs import KINDS, compound
from continuity_ls.reading.tokens import Token

_AMENITIES = ("animal", "vehicle", "weapon", "equipment", "machine")


@reads({"no"})
def there_is_no(no: Token) -> Iterator[Rule]:
    things, last = things_after(no)
    if no.word(1) == "such" and last.word(1) == "as":
        things, last = things_after(last.beside(1) or last)
    lead = [word for word in before(no) if word.lemma not in listed("leading")]
    previous = no.beside(-1)
    if lead and lead[0].low == "there":
        yield from _absences(no, things, last)
    elif _stands_alone(no, last):
        yield from _absences(no, things, last, is_worldwide=last.word(1).startswith(("exist", "surviv")))
    elif no.passage.in_bible and no.word(-1) == "" and _has_not_come(last):
        yield from _absences(no, things, last.sentence.tokens[-1], is_worldwide=True)
    elif previous and previous.lemma in ("have", "carry") and (owner := syntax.subject(previous)):
        yield from _lacked(no, owner, things, last)


@reads({"any", "single"})
def there_is_not_any(word: Token) -> Iterator[Rule]:
    lead = [each.lemma for each in before(word)[:4]]
    if "there" in lead and "not" in lead:
        yield from _absences(word, *things_after(word))


@reads({"none"})
def field_of_none(none: Token) -> Iterator[Rule]:
    """ "Firearms: none"."""
    label, topic = none.passage.paragraph.label, none.passage.topic
    if label and none.start == 0 and not (topic and topic.kind in (Kind.PERSON, Kind.ANIMAL)):
        noun = lexicon.lemma(label.lower().rpartition(" ")[2], "NNS")
        deed = Deed.named("", noun)
        if deed.is_known or lexicon.category(noun) in ("animal", "artifact"):
            found = rule(none, none.sentence.tokens, Stance(), deed)
            yield replace(found, aspect="has no", value=noun, condition=_locale(none))


@reads({"without"})
def world_without(without: Token) -> Iterator[Rule]:
    if without.word(-1) in listed("everywhere") and without.passage.in_bible:
        yield from _absences(without, *things_after(without))


def _stands_alone(no: Token, last: Token) -> bool:
    """ "No trains." as a note, or "no dragons exist"."""
    verb = next((word for word in terms_after(last).words if word.is_verb), None)
    if verb:
        return verb.lemma in ("exist", "remain", "survive") or (
            verb.low == "left" and verb.word(-1) != "ever"
        )
    topic = no.passage.topic
    is_first = no.word(-1) in ("", ",", ";", ":", "and")
    return is_first and no.passage.in_bible and not (_is_rhetoric(last) or (topic and topic.gender))


def _has_not_come(last: Token) -> bool:
    """ "No railway has reached the valley", "no cats were brought"."""
    verb = next((word for word in after(last)[:3] if word.tag == "VBN"), None)
    return verb is not None and verb.lemma in (*listed("coming"), "bring", "build")


def _is_rhetoric(thing: Token) -> bool:
    """In a long note "no signal" and "no horses" are about the world, but "no flowers" is about a moment."""
    noun = thing.lemma
    is_listed = Deed.named("", noun).is_known or noun in listed("institutions") | listed("beings")
    is_amenity = is_listed or any(lexicon.is_a(noun, kind) for kind in _AMENITIES)
    return is_discursive(thing.passage) and not is_amenity


def _lacked(no: Token, owner: Token, things: list[Token], last: Token) -> Iterator[Rule]:
    entity = owner.entity if owner.is_named else None
    if individual(owner) or (owner.is_supplied and _is_rhetoric(last)):
        return
    if owner.lemma in listed("everywhere") or (owner.is_supplied and not entity):
        yield from _absences(no, things, last, is_worldwide=True)
    elif no.passage.in_bible and is_one_thing(owner):
        name = entity.name if entity else owner.lemma
        is_place = (
            (entity and entity.kind is Kind.PLACE)
            or lexicon.category(owner.lemma) == "location"
            or lexicon.is_a(owner.lemma, "structure")
        )
        for found in _absences(no, things, last):
            yield (
                replace(found, subject=name, condition=_name_words(name))
                if is_place
                else replace(found, subject=name, owner=name)
            )


@reads(listed("gone") | listed("coming") | {"go"})
def does_not_exist(word: Token) -> Iterator[Rule]:
    """ "Extinct", "died out", "does not exist", "has not been invented"."""
    verb = syntax.verb_of(word)
    subject = syntax.subject(verb)
    is_absent = modes.stance(word).negated != (word.lemma not in listed("coming"))
    is_plain = word.lemma in ("exist", "extinct", "invent") or word.passage.in_bible
    if not (subject and is_absent and is_plain) or not _says_gone(word, subject):
        return
    if not subject.child("poss") and subject.word(-1) != "no" and subject.tag != "PRP":
        last = word.beside(1) if word.word(1) == "out" else None
        yield from _absences(word, syntax.conjuncts(subject), last or word, is_worldwide=True)


def _says_gone(word: Token, subject: Token) -> bool:
    if word.dep == "amod" or (subject.is_supplied and word.word(-2) == "to"):
        # "An extinct tribe", "not to be reached"
        return False
    if word.lemma == "myth":
        return word.dep == "attr"
    if word.lemma == "go":
        return word.low == "gone" and subject.is_plural and word.sentence.has({"all", "long"})
    return word.lemma != "die" or word.word(1) == "out"


@reads({"see"})
def unseen_for_years(see: Token) -> Iterator[Rule]:
    """ "Nobody has seen a wolf in fifty years"."""
    is_lasting = see.low == "seen" and see.sentence.has({"year", "decade", "century", "generation"})
    if (
        is_lasting
        and see.passage.in_bible
        and modes.stance(see).negated
        and not individual(syntax.subject(see))
    ):
        things = [thing for thing in syntax.patients(see) if thing.word(-1) != "the" and thing.tag != "NNP"]
        for found in _absences(see, things, after(see)[-1], is_worldwide=True):
            yield replace(found, span=cited(*see.subtree()))


@reads({"last"})
def last_of_its_kind(last: Token) -> Iterator[Rule]:
    """ "The last dragon died a century ago"."""
    thing = last.head
    is_dead = thing.dep in ("nsubj", "nsubjpass") and thing.head.lemma in listed("ending")
    is_alive = lexicon.category(thing.lemma) in ("animal", "plant") or thing.lemma in listed("beings")
    if (
        last.passage.in_bible
        and last.dep == "amod"
        and is_dead
        and is_alive
        and thing.head.tag in ("VBD", "VBN")
    ):
        yield from _absences(last, [thing], thing.head.subtree()[-1], is_worldwide=True)


@reads({"moon", "sun"})
def one_of_its_kind(body: Token) -> Iterator[Rule]:
    """ "The world has a single moon"."""
    is_single = body.word(-1) in ("single", "one", "lone", "solitary") and not body.is_plural
    if is_single and body.passage.in_bible and modes.stance(body).is_so and body.word(1) not in ("is", "was"):
        found = rule(body, [*before(body)[:1]], modes.stance(body), Deed("", body.lemma))
        yield replace(found, aspect="has only one", value=body.lemma, is_single=True)


@reads(listed("arrivals"))
def newcomer(verb: Token) -> Iterator[Rule]:
    """ "Airships were invented only five years ago"."""
    subject, words = syntax.subject(verb), after(verb)
    lows = {word.low for word in words}
    is_recent = bool({"ago", "last", "recently"} & lows) and lows.isdisjoint(listed("long"))
    if (
        subject
        and is_recent
        and verb.passage.in_bible
        and modes.stance(verb).is_so
        and subject.word(-1) != "the"
    ):
        for found in _absences(verb, [subject], words[-1], is_worldwide=True):
            yield replace(found, aspect="has only lately had", is_new=True)


def _absences(
    token: Token, things: list[Token], last: Token, *, is_worldwide: bool = False
) -> Iterator[Rule]:
    terms, stance = terms_after(last), asserted(syntax.verb_of(token))
    lead = before(token)[:4]
    wholes = (word for word in (*terms.words, *lead) if word.word(1) != "of" or word.passage.in_bible)
    scope = {word.lemma for word in wholes} & listed("everywhere")
    is_indoors = any(word.low == "it" or lexicon.is_a(word.lemma, "structure.1") for word in terms.words)
    is_in_sight = scope == {"anywhere"} and (
        is_indoors or not (token.passage.in_bible or last.word(1) == "left")
    )
    is_wide = is_worldwide or (bool(scope) and not is_in_sight)
    is_some = any(
        word.tag in ("TO", "WDT", "WP", "VBG") or word.low in ("like", "that") or word.word(1) == "nothing"
        for word in terms.words[:1]
    ) or any(word.tag == "WDT" for word in terms.words)
    if (
        stance is None
        or terms.is_qualified
        or is_some
        or not (
            is_wide
            or (token.passage.in_bible and not (terms.condition and syntax.verb_of(token).tag == "VBD"))
        )
    ):
        return
    is_local = not (is_wide or terms.condition or _locale(token)) and last.word(1) in ("here", "there")
    words = [last, *terms.words, *things, *(word for word in lead if word.low == "there")]
    for thing in things:
        deed = Deed.named(thing.word(-1), thing.lemma)
        deed = deed if deed.is_known and not deed.is_linguistic else Deed.named("", _name(thing))
        is_passing = is_local and _is_rhetoric(thing)
        if (deed.is_known or _is_plain_thing(thing)) and not is_passing:
            yield replace(
                rule(token, words, stance, deed),
                subject=WORLD,
                aspect="has no",
                value=deed.thing if not deed.verb else _name(thing),
                condition=frozenset() if is_wide else terms.condition or _locale(token),
                until=terms.until,
            )


def _locale(token: Token) -> frozenset[str]:
    """The place that a note is about, unless that is a whole world."""
    topic = token.passage.topic
    if topic is None or topic.kind is not Kind.PLACE or topic.noun in listed("everywhere"):
        return frozenset()
    return _name_words(topic.name)


def _name_words(name: str) -> frozenset[str]:
    return frozenset(name.lower().split()) - {"the", "of"}


def _name(thing: Token) -> str:
    """A thing's noun, or the word before it where that says more: "faster-than-light travel"."""
    sort = thing.beside(-1)
    is_carrier = sort and thing.lemma in listed("carriers") and sort.tag[:2] in ("NN", "JJ")
    return compound(sort) if sort and is_carrier else noun_of(thing)


def _is_plain_thing(thing: Token) -> bool:
    """Whether all of a kind are meant, and the kind is one that can be met with."""
    noun = noun_of(thing)
    is_narrowed = any(
        w.lemma not in listed("idle") and w.text != "-" for w in syntax.modifiers(thing) if w.word(1) != "-"
    )
    category = lexicon.category(noun)
    is_tangible = (
        category in ("animal", "artifact", "plant")
        or noun in listed("beings")
        or noun in KINDS
        or lexicon.is_a(noun, "building", most=2)
    )
    is_noted = (
        category in ("food", "substance")
        or noun in listed("institutions")
        or (category in ("object", "phenomenon", "") and not is_discursive(thing.passage))
    )
    return (
        bool(noun)
        and (is_tangible or (is_noted and thing.passage.in_bible))
        and not is_narrowed
        and noun not in listed("vague") | listed("too_broad")
    )
