"""How and where a word of a name is used, so that a stray name can be held against it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.identity.nouns import listed, plain
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.readers.people.names import Holding, Spelling
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.story.story import Story, derived

SAMPLE = 16  # passages. The first few show the habits of a common name, and edits to the rest cost nothing.
MANNERS = ("speaker", "addressed", "owner", "subject", "object", "place", "the", "other")


@dataclass(frozen=True, slots=True)
class Habits:
    count: int  # of uses
    passages: frozenset[Passage]
    settings: frozenset[Setting]
    titles: Counter[str]
    frames: Counter[tuple[str, str]]
    partners: frozenset[str]
    neighbours: Counter[tuple[int, str]]  # the words on either side of the whole name
    manners: Counter[str]
    roles: frozenset[str]
    labels: frozenset[str]
    topics: Counter[str]  # how many of the passages have each lemma
    close_topics: frozenset[str]  # the lemmas that share a sentence with it
    quoted: int
    doubtful: int
    gender: str
    kind: Kind | None


@derived
def habits_of(story: Story, word: str, rest: tuple[str, ...]) -> Habits:
    return habits_in(_sample(story, word), rest)


@derived
def _sample(story: Story, word: str) -> list[Spelling]:
    return [use for passage in story.holding((Spelling, word))[:SAMPLE] for use in uses_in(passage, word)]


def uses_in(passage: Passage, word: str) -> list[Spelling]:
    return [claim for claim in passage.claims if type(claim) is Spelling and claim.subject == word]


def habits_in(uses: Sequence[Spelling], rest: tuple[str, ...]) -> Habits:
    """Where several bear the word, those of the one whose name has the `rest`."""
    in_full = [use for use in uses if use.naming.name.words[1:]]
    own = [use for use in in_full if any(word in rest for word in use.naming.name.words)]
    uses = own if 0 < len(own) < len(in_full) else uses
    passages = frozenset(use.passage for use in uses)
    bearers = Counter(use.token.entity for use in uses if use.token.entity)
    bearer = max(bearers, key=bearers.__getitem__, default=None)
    topics: Counter[str] = Counter()
    for passage in passages:
        topics.update(lemmas_in(passage))
    return Habits(
        count=len(uses),
        passages=passages,
        settings=frozenset(passage.setting for passage in passages),
        titles=Counter(map(title_of, uses)),
        frames=Counter(frame for use in uses for frame in frames_of(use)),
        partners=frozenset(word for use in uses for word in use.naming.name.words if word != use.subject),
        neighbours=Counter(neighbour for use in uses for neighbour in neighbours_of(use)),
        manners=Counter(map(manner_of, uses)),
        roles=frozenset(role for use in uses for role in roles_at(use)),
        labels=frozenset().union(*map(labels_of, uses)),
        topics=topics,
        close_topics=frozenset().union(*(use.token.sentence.lemmas for use in uses)),
        quoted=sum(use.token.quoted for use in uses),
        doubtful=sum(use.naming.doubtful for use in uses),
        gender=bearer.gender if bearer else "",
        kind=bearer.kind if bearer else None,
    )


def lemmas_in(passage: Passage) -> set[str]:
    return set().union(*(sentence.lemmas for sentence in passage.sentences))


def title_of(use: Spelling) -> str:
    """With or without a capital: "Aunt Bea", "her aunt Bea"."""
    before = plain(use.naming.tokens[0].word(-1))
    return use.naming.name.title or (before if before in listed("family") else "")


def frames_of(use: Spelling) -> list[tuple[str, str]]:
    """The word's place beside each of the name's other words: ("ana", ""), ("", "street")."""
    words = use.naming.name.words
    at, owned = words.index(use.subject), use.naming.tokens[-1].beside(2)
    if owned and owned.word(-1) == "'s" and owned.text.istitle():
        words += (owned.low,)  # "Martin's Wharf"
    return [(word, "") for word in words[:at]] + [("", word) for word in words[at + 1 :]]


def neighbours_of(use: Spelling) -> list[tuple[int, str]]:
    first, last = use.naming.tokens[0], use.naming.tokens[-1]
    return [(-1, first.word(-1)), (1, last.word(2 if last.word(1) == "'s" else 1))]


def manner_of(use: Spelling) -> str:
    first, last, token = use.naming.tokens[0], use.naming.tokens[-1], use.token
    if use.is_cue or (
        not token.quoted and token.head.lemma in listed("speech_verbs") and token.dep != "dobj"
    ):
        return "speaker"
    if is_vocative(first, last):
        return "addressed"
    if first.word(-1) == "the" or token.child("det"):
        return "the"
    if last.word(1) == "'s":
        return "owner"
    if token.dep in SUBJECTS:
        return "subject"
    if first.word(-1) in listed("placing") or first.word(-1) == "from":
        return "place"
    return "object" if token.dep in ("dobj", "dative", "pobj") else "other"


def labels_of(use: Spelling) -> set[str]:
    """The nouns that stand by a name, and so may say what it is the name of."""
    first, last = use.naming.tokens[0], use.naming.tokens[-1]
    tokens = first.sentence.tokens
    beside = tokens[max(first.i - tokens[0].i - 5, 0) : last.i - tokens[0].i + 5]
    found = {each.lemma for each in beside if each.tag == "NN" and each.text.islower()}
    if use.in_bible:
        found.update(use.passage.paragraph.label.lower().split())
    return found.union(roles_at(use)) - listed("general") - {"name"}


def holdings_at(use: Spelling) -> list[Holding]:
    """What its bearer is said to be, just there."""
    holdings = (claim for claim in use.passage.claims if type(claim) is Holding)
    return [claim for claim in holdings if claim.casting.holder.first is use.naming.tokens[0]]


def roles_at(use: Spelling) -> list[str]:
    return [holding.subject for holding in holdings_at(use)]
