"""Where someone was born, comes from or was married: "born in Leeds", "a Kent man", "her native Cork"."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.gazetteer import Size, is_listed, toponym
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.addresses import Located
from continuity_ls.reading.readers.places.names import name_after, name_before_where, place_name, written
from continuity_ls.reading.readers.places.sites import listed
from continuity_ls.reading.readers.traits.equated import said_to_be
from continuity_ls.reading.tokens import Token

BORN, FROM = "was born", "is from"
_ONCE = lexicon.groups("places", "once")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Origin(Located):
    """Its aspect is a verb phrase: "was born"."""


@reads({"bear", "born", *listed("rearing")})
def born_or_raised(verb: Token) -> Iterator[Origin]:
    is_born = verb.low == "born"
    is_raised = (
        verb.word(1) == "up" if verb.lemma in ("grow", "bring") else verb.low in ("raised", "reared", "bred")
    )
    if not (is_born or is_raised):
        return
    aspect = BORN if is_born else FROM
    if verb.word(-1) == "-" and (before := verb.beside(-2)):
        yield from _origins(verb.head, place_name(before), aspect, modes.stance(verb))
    elif name := _name_near(verb) or name_before_where(verb):
        who = verb.child("dobj") or syntax.subject(verb) or syntax.subject(syntax.verb_of(verb))
        yield from _origins(who, name, aspect, modes.stance(verb))


@reads({verb for verb in _ONCE if " " not in verb})
def life_event(verb: Token) -> Iterator[Origin]:
    """ "Was married at Cork", "Cork, where he died"."""
    if verb.tag in ("VBD", "VBN") and (name := _name_near(verb) or name_before_where(verb)):
        is_done_to = verb.lemma in ("bury", "inter", "wound", "educate")
        for who in syntax.patients(verb) if is_done_to else [syntax.subject(verb)]:
            yield from _origins(who, name, _ONCE[verb.lemma], modes.stance(verb))


@reads({"from"})
def comes_from(preposition: Token) -> Iterator[Origin]:
    if not (name := name_after(preposition)) or preposition.passage.tokens[name[-1].i].word(1) == "to":
        return
    head = preposition.head
    before = preposition.beside(-2 if preposition.word(-1) == "," else -1)
    if head.is_verb and not head.child("acomp", "attr", "dobj"):
        is_habit = head.tag in ("VBZ", "VBP") and len(head.kids("prep", "advcl", "prt", "mark")) == 1
        is_first = preposition.sentence.has({"originally"})
        is_travel = preposition.word(-1) in listed("returning") or (
            preposition.sentence.has({"mile"}) and preposition.beside(-1) is not head
        )
        is_home = head.lemma in ("be", "hail") or (head.lemma == "come" and (is_habit or is_first))
        if is_home and not is_travel and head.i < preposition.i:
            yield from _origins(syntax.subject(head), name, FROM, modes.stance(head))
    elif before and before.is_noun:
        head = before
        who = (
            (said_to_be(head) or (head.head if head.dep == "appos" else None))
            if not head.is_named
            else head
            if preposition.word(-1) == ","
            else None
        )
        who = who if head.is_named or lexicon.category(head.lemma) == "person" else None
        yield from _origins(who, name, FROM, modes.stance(head).given)


@reads({"native", "town", "city", "village", *listed("home_towns")})
def home_town(word: Token) -> Iterator[Origin]:
    """ "A native of Cork", "her native Cork", "her home town of Cork", "Cork, her birthplace"."""
    is_compound = word.word(-1) in ("home", "native")
    if word.lemma not in ("native", *listed("home_towns")) and not is_compound:
        return
    first = word.passage.tokens[word.i - is_compound]
    owner = first.beside(-2 if first.word(-1) == "'s" else -1)
    if owner is None or not (owner.tag == "PRP$" or first.word(-1) == "'s"):
        owner = said_to_be(word) if word.lemma == "native" else None
    link = word.beside(1) if word.word(1) in ("of", ",", "was", "is", "in") else word
    name = name_after(link) if link else []
    if not name and owner and owner.word(-1) == "," and (before := owner.beside(-2)):
        name = place_name(before)
    yield from _origins(owner, name, BORN if word.lemma == "birthplace" else FROM, modes.stance(word).given)


@reads(listed("natives"))
def county_man(noun: Token) -> Iterator[Origin]:
    before = noun.beside(-1)
    name = place_name(before) if before and noun.text.islower() else []
    if name and toponym(written(name)).is_real and name[0].word(-1) in ("a", "an"):
        yield from _origins(said_to_be(noun), name, FROM, modes.stance(noun))


_DEMONYMS = sorted(listed("demonyms"))


def _home_of_people(word: str) -> str:
    """ "yorkshire" for "yorkshireman", and "texas" for "texan"."""
    stems = map(word.removesuffix, filter(word.endswith, _DEMONYMS))
    names = (stem + lost for stem in stems if len(stem) > 2 for lost in ("", *sorted(listed("lost_endings"))))
    return next((name for name in names if name != word and is_listed(name)), "")


@reads(_home_of_people)
def one_of_its_people(noun: Token) -> Iterator[Origin]:
    if (
        noun.text.istitle()
        and noun.word(-1) in ("a", "an", "true", "born", "native")
        and noun.dep != "compound"
    ):
        yield from _origins(said_to_be(noun), [noun], FROM, modes.stance(noun), _home_of_people(noun.lemma))


@reads({"birth"})
def town_of_their_birth(birth: Token) -> Iterator[Origin]:
    comma = birth.beside(-5)
    if comma and comma.low == "," and birth.word(-2) == "of" and (name := comma.beside(-1)):
        yield from _origins(birth.beside(-1), place_name(name), BORN, modes.stance(birth).given)


@reads(listed("youth"))
def childhood(noun: Token) -> Iterator[Origin]:
    """ "Her childhood in Cork", "when I was a lad at home in Kent"."""
    link = noun.beside(3 if noun.word(2) == "home" else 2 if noun.word(1) in ("home", "back") else 1)
    if link is None or link.low != "in":
        return
    if noun.lemma.endswith("hood"):
        who = syntax.possessor(noun) or syntax.possessor(noun.head)
    elif noun.head.low == "as" or any(word.low == "when" for word in noun.head.children):
        who = syntax.subject(syntax.verb_of(noun))
    else:
        return
    yield from _origins(who, name_after(link), FROM, modes.stance(noun).given)


def _name_near(verb: Token) -> list[Token]:
    """The place in "born in Cork", "born and bred at Orl" and "born in 1950, on a farm near Cork"."""
    for word in filter(None, map(verb.beside, range(1, 10))):
        if word.low in ("in", "at", "near", "outside", "on") and (name := name_after(word)):
            return name
        if (word.is_verb and word.lemma not in listed("rearing")) or word.tag in ("PRP", "WP", "WRB", "TO"):
            break
    return []


def _origins(
    who: Token | None, name: list[Token], aspect: str, stance: Stance, meant: str = ""
) -> Iterator[Origin]:
    who = who if who is None or who.is_named else said_to_be(who)
    entity = who.entity if who else None
    if not (who and entity and name) or not entity.is_named or entity.kind is not Kind.PERSON or who in name:
        return
    place = toponym(meant or written(name))
    is_reported = any(
        word.lemma in listed("professing") for word in who.ancestors() if word.quoted == who.quoted
    )
    if place.size not in (Size.REGION, Size.STREET) and not is_reported:
        yield Origin(
            subject=entity.name,
            aspect=aspect,
            value=meant.title() or written(name),
            token=name[-1],
            span=Span.over(*name),
            stance=Stance(stance.frame, stance.supposed, stance.negated, stance.hedged),
            sure=who.sure,
            place=place,
            name=Span.over(*name),
        )
