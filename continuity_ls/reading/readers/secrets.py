"""Who does not know what: "has no idea that…", "only Ines knows…", "it was the first he had heard of it"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.limits.bans import asserted, individual, quoted
from continuity_ls.reading.readers.limits.terms import after, before
from continuity_ls.reading.tokens import Sentence, Token

EVERYONE = "everyone else"
_listed = partial(lexicon.words, "knowledge")
_ENDINGS = ("until", "till", "before")
_OPEN_QUESTIONS = frozenset({"what", "who", "whom", "where", "when", "why", "how", "whether", "if", "which"})
_MARKERS = _listed("inklings") | _listed("knowing") | _listed("telling")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Ignorance(Claim):
    gist: frozenset[str]  # the stems that say what is not known
    knowers: frozenset[str] = frozenset()  # who is excepted from everyone
    until: tuple[Token, ...] = ()
    is_emphatic: bool = False  # "no idea" and "nobody had told her", as against a plain "did not know"
    is_news: bool = False  # said on hearing it: "this is the first I have heard of it"


def stem(word: Token) -> str:
    """One form for "wound", "wounded" and "wounding", whatever the parser took them for."""
    tag = "VBG" if word.low.endswith("ing") else "VBD" if word.low.endswith("ed") else ""
    return lexicon.lemma(word.low, tag) if tag and not word.is_verb else word.lemma


def gist(words: Iterable[Token]) -> frozenset[str]:
    """The stems that say what some words are about, apart from who."""
    telling = (w for w in words if w.tag[:2] in ("NN", "VB", "JJ") and not w.is_supplied and w.text.isalpha())
    return frozenset(stem(word) for word in telling if not _is_a_name(word)) - _listed("empty")


def _is_a_name(word: Token) -> bool:
    entity = (word.head if word.dep == "compound" else word).entity
    is_person = entity is not None and entity.kind is Kind.PERSON and entity.is_named
    return is_person and word.text.istitle() and bool(entity and (entity.gender or entity.in_bible))


@reads(_listed("inklings") | _listed("unaware"))
def no_idea(word: Token) -> Iterator[Ignorance]:
    verb = syntax.verb_of(word)
    is_denied = word.word(-1) == "no" or modes.stance(word).negated
    if is_denied != (word.lemma in _listed("unaware")) and verb.lemma in ("have", "be", "remain"):
        yield from _ignorance(syntax.subject(verb), word, is_emphatic=True)


@reads(_listed("knowing"))
def does_not_know(word: Token) -> Iterator[Ignorance]:
    verb = syntax.verb_of(word)
    who = syntax.subject(verb)
    if (
        who is None
        or (word.lemma == "find" and word.word(1) != "out")
        or modes.stance(word).modal in ("can", "could")
    ):
        return
    lead = [each.low for each in before(word)[:6]]
    if word.lemma == "hear" and "first" in lead and word.word(1) in ("of", "about"):
        yield from _ignorance(who, word, is_emphatic=True, is_news=True)
    elif word.lemma == "know" and (
        who.word(-1) == "only"
        or "only" in lead[-2:]
        or ({"but", "except"} & {*lead} and who.low in _listed("everyone"))
    ):
        knowers = [each for each in before(word) if individual(each)]
        yield from _ignorance(None, word, knowers, is_emphatic=True) if knowers else ()
    elif modes.stance(word).negated or word.word(1) == "nothing":
        if who.low in _listed("everyone"):
            yield from _ignorance(None, word, is_emphatic=True) if word.lemma == "know" else ()
        elif word.lemma not in ("hear", "dream") or "never" in lead:
            yield from _ignorance(who, word, is_emphatic="never" in lead or word.word(1) == "nothing")
    elif word.passage.in_bible and word.lemma in ("learn", "find", "discover", "realise", "realize"):
        yield from _ignorance(who, word, is_emphatic=True) if _ending(word, ("in", "at", "when")) else ()


@reads(_listed("telling"))
def has_not_been_told(verb: Token) -> Iterator[Ignorance]:
    teller, hearer = syntax.subject(verb), _hearer(verb)
    if syntax.is_passive(verb):
        teller, hearer = None, teller
    is_to_nobody = hearer is not None and hearer.low in _listed("everyone")
    is_denied = modes.stance(verb).negated or (is_to_nobody and verb.word(1) in ("no", "nobody"))
    if not (verb.is_verb and is_denied and hearer) or modes.stance(verb).modal:
        return
    if is_to_nobody:
        yield from _ignorance(None, verb, [teller] if teller else [], is_emphatic=True)
    else:
        is_by_anyone = teller is None or teller.low in _listed("everyone")
        yield from _ignorance(hearer, verb, is_emphatic=is_by_anyone or verb.sentence.has({"never"}))


def _hearer(verb: Token) -> Token | None:
    addressed = [*verb.kids("dative", "dobj"), *syntax.objects_of(verb, "to")]
    addressed += [to for word in addressed for to in syntax.objects_of(word, "to")]
    return next((word for word in addressed if individual(word) or word.low in _listed("everyone")), None)


@reads({"secret"})
def kept_secret(secret: Token) -> Iterator[Ignorance]:
    """ "Keeps the sale secret from Ines"."""
    keep = next((word for word in before(secret) if word.lemma == "keep"), None)
    source = secret.beside(2) if secret.word(1) == "from" else None
    if keep and (teller := syntax.subject(keep)) and not modes.stance(keep).negated:
        matter = [word for word in after(keep) if word.i < secret.i]
        who = source if individual(source) else None
        yield from _ignorance(who, secret, syntax.conjuncts(teller), matter, is_emphatic=True)


def _ending(cue: Token, marks: tuple[str, ...] = _ENDINGS) -> tuple[Token, ...]:
    """The words that say when it is learnt."""
    rest = after(cue)
    is_placed = (
        word
        for word in rest
        if word.low in marks
        and (word.low != "in" or "ch" in word.word(1) + word.word(2) or word.word(1).isdigit())
    )
    start = next(is_placed, None)
    return tuple(takewhile(lambda word: word.text not in ";.", after(start))) if start else ()


def _matter(cue: Token) -> list[Token]:
    """What is not known: the words after the cue, or else what was said just before it."""
    own = list(
        takewhile(
            lambda w: w.text not in ",;:.?!—" and w.low not in (*_ENDINGS, "when", "but", "because"),
            after(cue),
        )
    )
    if any(word.low in _OPEN_QUESTIONS for word in own[:3]):
        return []
    if gist(own) - _MARKERS and cue.word(1) != "this":
        return own
    opening = [word for word in cue.sentence.tokens if word.end <= syntax.clause(cue).start]
    return opening if gist(opening) - _MARKERS else _said_before(cue.sentence, cue)


def _said_before(sentence: Sentence, cue: Token) -> list[Token]:
    for earlier in reversed(sentence.passage.sentences[max(sentence.index - 2, 0) : sentence.index]):
        words = [word for word in earlier.tokens if word.quoted == cue.quoted]
        if gist(words) - _MARKERS:
            return words
    return []


def _ignorance(
    who: Token | None,
    cue: Token,
    knowers: Iterable[Token] = (),
    matter: list[Token] | None = None,
    *,
    is_emphatic: bool = False,
    is_news: bool = False,
) -> Iterator[Ignorance]:
    entity, stance = individual(who), asserted(syntax.verb_of(cue))
    matter = matter if matter and gist(matter) else _matter(cue)
    about = gist(matter) - _MARKERS
    if (who and not entity) or not (stance and about) or cue.sentence.has(_listed("feigning")):
        return
    ending = _ending(cue) or (
        _ending(cue, ("in", "at", "when")) if cue.passage.in_bible and not modes.stance(cue).negated else ()
    )
    own = [word for word in matter if word.sentence is cue.sentence]
    yield Ignorance(
        subject=entity.name if entity else EVERYONE,
        aspect="does not know",
        value=Span.over(*matter).text.strip(" “”.,;"),
        token=cue,
        span=quoted(
            cue,
            *own,
            *ending,
            *(w for w in before(cue) if w.start >= syntax.clause(cue).start and w.tag[0].isalpha()),
        ),
        stance=Stance(stance.frame),
        sure=who.sure if who else 1,
        gist=about,
        knowers=frozenset(word.entity.name for word in knowers if word.entity),
        until=ending,
        is_emphatic=is_emphatic,
        is_news=is_news,
    )
