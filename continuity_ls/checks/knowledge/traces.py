"""Where a secret comes up in the story, and who is there to hear it."""

from dataclasses import dataclass, replace
from functools import partial

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.limits.bans import individual
from continuity_ls.reading.readers.limits.terms import after
from continuity_ls.reading.readers.secrets.gist import gist_of, stem
from continuity_ls.reading.readers.secrets.ignorance import Ignorance
from continuity_ls.reading.signs import ends_phrase, says
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_listed = partial(lexicon.words, "knowledge")
_MATTERS = lexicon.groups("knowledge", "matters")
_COMMON = 25  # a word in more paragraphs than this points to no one secret
_RARE = 5
HALF = 0.5


@dataclass(frozen=True, slots=True)
class Trace:
    """The words of one paragraph that touch on a secret."""

    words: tuple[Token, ...]
    share: float  # of the secret's gist
    is_rare: bool
    is_telling: bool  # enough, and rare enough, to be about nothing else

    @property
    def first(self) -> Token:
        return self.words[0]

    @property
    def passage(self) -> Passage:
        return self.first.passage

    @property
    def span(self) -> Span:
        return Span.over(*(word for word in self.words if word.sentence is self.first.sentence))

    @property
    def is_avowed(self) -> bool:
        """ "I know that…", "she had known all along"."""
        knows = (word for word in self.first.ancestors() if word.lemma == "know")
        return self.has("all_along") or any(modes.stance(word).is_so for word in knows)

    def has(self, cues: str) -> bool:
        return any(says(sentence, _listed(cues)) for sentence in self.passage.sentences)

    def voice(self) -> Token | None:
        """The word for whoever asks, knows or says it, where the narration reports that."""
        for verb in self.first.ancestors():
            if stem(verb) in _listed("showing") and verb.i < self.first.i and modes.stance(verb).is_so:
                return syntax.subject(verb)
        return None

    def shows_learning(self, name: str) -> bool:
        """Whether its paragraph has someone told of it, or finding it out, before these words."""
        verbs = (word for word in self.passage.tokens[: self.first.i] if word.lemma in _listed("learning"))
        parties = (word for verb in verbs if modes.stance(verb).is_so for word in informed(verb))
        return any(word.entity and word.entity.name == name for word in parties)

    def knower(self) -> str:
        """Whose knowledge it shows."""
        entity = self.first.speaker if self.first.quoted else individual(self.voice())
        return entity.name if entity else ""


def spelt_out(story: Story, secret: Ignorance) -> Ignorance:
    """A secret with its gist, taken from the paragraph before it if it only alludes to that."""
    previous = story.around(secret.passage, before=1)[0] if not secret.gist else secret.passage
    if previous is secret.passage:
        return secret
    said = (
        (word for word in sentence.tokens if word.quoted or secret.in_bible)
        for sentence in reversed(previous.sentences)
    )
    return replace(secret, gist=next(filter(None, map(gist_of, said)), frozenset()))


def traces(story: Story, secret: Ignorance) -> list[Trace]:
    """In reading order, apart from where it is said to be a secret."""
    return [trace for trace in _traces(story, secret.gist) if trace.passage is not secret.passage]


@derived
def _traces(story: Story, gist: frozenset[str]) -> list[Trace]:
    counts = {word: _frequency(story, word) for word in sorted(gist)}
    meant = {form: word for word in counts for form in _kin(word)} | {word: word for word in counts}
    rare = (form for form, word in meant.items() if max(counts[word], _frequency(story, form)) <= _COMMON)
    passages = dict.fromkeys(word.passage for word in story.words(rare))
    touching = (_touching(passage, meant) for passage in passages)
    return [_trace(words, counts) for words in touching if words]


@derived
def _frequency(story: Story, word: str) -> int:
    """In how many paragraphs a word is, up to the number past which it makes no difference."""
    return min(story.count(word), _COMMON + 1)


def _kin(word: str) -> list[str]:
    """A word's other forms, and the words that come to the same thing."""
    base = word.removesuffix("e")
    alike = (other for other, matter in _MATTERS.items() if matter == _MATTERS.get(word))
    return [f"{base}ed", f"{base}ing", *lexicon.derived(word), *alike]


def _touching(passage: Passage, meant: dict[str, str]) -> dict[Token, str]:
    """Each word with the stem that it stands for."""
    return {word: found for word in passage.tokens if (found := meant.get(stem(word), meant.get(word.lemma)))}


def _trace(words: dict[Token, str], counts: dict[str, int]) -> Trace:
    best = max(words, key=lambda word: len({words[w] for w in words if w.sentence is word.sentence}))
    close = [w for w in words if w.quoted == best.quoted and 0 <= w.sentence.index - best.sentence.index <= 1]
    found = {words[word] for word in close}
    share = len(found) / len(counts)
    is_rare = min(counts[word] for word in found) <= _RARE
    is_named = any(
        word.tag == "NNP" and not lexicon.parts(word.low) and counts[words[word]] <= _RARE for word in close
    )
    is_enough = share == 1 or (len(found) > 1 and share >= HALF) or is_named
    is_itself = len(counts) > 1 or any(map(ends_phrase, close))  # "spy novels" tells of no spy
    is_telling = (is_rare and is_enough and is_itself) or (share == 1 and len(found) > 1)
    return Trace(tuple(close), share, is_rare, is_telling)


def informed(verb: Token) -> list[Token]:
    """Who comes to know by a verb of telling or finding out."""
    if verb.lemma in _listed("imparting"):
        hearers = verb.kids("dobj", "dative", "nsubjpass")
        return [*hearers, *syntax.objects_of(verb, "to"), *after(verb)[:1]]
    return syntax.actors(verb) if verb.lemma in _listed("learning") else []


def follows(story: Story, earlier: Token, later: Token) -> bool:
    """Whether one word comes after another in story time, on the same branch."""
    is_after = chronology.position(story, earlier) < chronology.position(story, later)
    return is_after and chronology.branch(story, earlier) == chronology.branch(story, later)


def is_present(story: Story, name: str, passage: Passage) -> bool:
    """Whether someone speaks or acts within a paragraph or two of this one."""
    return any(
        (word.speaker and word.speaker.name == name)
        or (
            word.entity
            and word.entity.name == name
            and (not word.quoted or word.dep in ("npadvmod", "appos"))
        )
        for near in story.around(passage, 2, 2)
        for word in near.tokens
    )
