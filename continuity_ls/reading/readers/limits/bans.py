"""The claims that rule something out."""

from dataclasses import dataclass

from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.signs import compound
from continuity_ls.reading.tokens import Token

WORLD = "the world"
_SUPPOSING = lexicon.words("modes", "conditions") | lexicon.words("modes", "supposing")
_HEADINGS = lexicon.words("identity", "not_topics") | lexicon.groups("notes", "fields").keys()
_BEINGS = lexicon.words("limits", "beings")
_SHORT = 16  # words
_TOLD = 0.85  # a rule that is only told in the story may be someone's belief


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Ban(Claim):
    deed: Deed
    condition: frozenset[str] = frozenset()  # lemmas of which one shows that it applies
    needs: frozenset[str] = frozenset()  # with one of these it can be done after all
    outcome: frozenset[str] = frozenset()  # it can be done, but then one of these follows
    until: tuple[Token, ...] = ()  # the words that say what ends it
    so_far: bool = False  # "had never": a first time breaks nothing, but an old habit does
    from_birth: bool = False  # "never learned": it held before it was said, too

    @property
    def wording(self) -> str:
        """Its own words, to quote in a message. A short note reads best whole."""
        words = self.token.sentence.tokens
        span = cited(*words) if self.in_bible and len(words) <= _SHORT else self.span
        label = self.passage.paragraph.label if span.start < 0 else ""
        is_telling = label and label.lower() not in lexicon.words("identity", "not_topics")
        return f"{label}: {span.text}" if is_telling else span.text


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Limit(Ban):
    """What one of the cast cannot or never does."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Rule(Ban):
    """What nobody, or nobody of a kind, can do. With a deed that has no verb, what does not exist or work."""

    kind: str = ""  # whom it binds; "" for everyone
    only: str = ""  # the kind, or the one name, that it does not bind
    at_work: bool = False  # the thing exists, but cannot be used
    is_single: bool = False  # the thing exists, but only one
    is_new: bool = False  # the thing exists, but only lately
    owner: str = ""  # the noun or name of what lacks the thing: "ship"


def rule(token: Token, words: list[Token], stance: Stance, deed: Deed, kind: str = "") -> Rule:
    span = cited(token, *words)
    return Rule(
        subject=kind or WORLD,
        aspect="rule",
        value=span.text,
        token=token,
        span=span,
        stance=stance,
        sure=1 if token.passage.in_bible else _TOLD,
        deed=deed,
        kind=kind,
    )


def individual(token: Token | None) -> Entity | None:
    """The named person or animal that a word stands for."""
    entity = token.entity if token and not (token.tag == "NNS" and token.lemma in _BEINGS) else None
    return entity if entity and entity.is_named and entity.kind in (Kind.PERSON, Kind.ANIMAL) else None


def noun_of(word: Token) -> str:
    """What a word's thing is called. A note's "Cash: does not exist" is about its label."""
    if word.low == "powers":
        return word.low
    if word.tag in ("NNP", "NNPS") and word.entity is None:  # a plural that opens its sentence
        return lexicon.lemma(compound(word), "NNS")
    if not (word.is_supplied or word.tag == "PRP"):
        return compound(word)
    if word.tag == "PRP" and (earlier := _earlier_kind(word)):
        return earlier
    paragraph = word.passage.paragraph
    headings = (text.lower().rpartition(" ")[2] for text in (paragraph.label, *paragraph.trail[::-1]) if text)
    return lexicon.lemma(
        next(
            (heading for heading in headings if heading not in _HEADINGS or Deed.at_work(heading).is_known),
            "",
        ),
        "NNS",
    )


def _earlier_kind(pronoun: Token) -> str:
    earlier = reversed(pronoun.passage.tokens[: pronoun.i])
    return next((word.lemma for word in earlier if word.is_plural and word.dep == "nsubj"), "")


def asserted(verb: Token) -> Stance | None:
    """The stance of a denial, apart from its own "can" and "not". None if it is only supposed, or bygone."""
    stance = modes.stance(verb)
    chain = [word for word in (verb, *verb.ancestors()) if word.quoted == verb.quoted]
    framing = [
        *(word for word in chain[1:] if word.i < verb.i and verb.dep != "conj"),
        *(m for w in chain for m in w.kids("mark")),
    ]
    is_supposed = verb.sentence.has({"?"}) or any(word.lemma in _SUPPOSING for word in framing)
    is_bygone = stance.long_ago and not verb.passage.in_bible and not verb.sentence.has({"never"})
    plain = Stance(stance.frame)
    is_aside = any(map(_picks_out, chain))
    return plain if plain.trust and not (is_supposed or is_bygone or is_aside or stance.hedged) else None


def _picks_out(verb: Token) -> bool:
    """ "A door that nobody can open" says which door, where "Ada, who cannot swim" says more of Ada."""
    subject = verb.child("nsubj", "nsubjpass")
    if verb.dep != "relcl" or subject is None or subject.low == "there" or verb.head.low == "first":
        return False
    if lexicon.category(verb.head.lemma) == "body":
        return False
    is_where = any(word.low == "where" for word in verb.kids("advmod"))
    return not (is_where or subject.low == "who" or (subject.tag == "WDT" and subject.word(-1) == ","))


def cited(*tokens: Token) -> Span:
    """From the first to the last of some words, with a field's name where that leads in to them."""
    has_label = bool(tokens[0].passage.paragraph.label)
    tokens += tuple(filter(None, (word.beside(-1) for word in tokens if word.low == "n't")))
    own = (word for word in tokens if not word.is_supplied or (has_label and word.start < 0))
    return Span.over(*[word for word in own if word.dep != "punct"] or tokens)
