"""A planted thing, a conspicuous stranger, a promise, a warning or an oddity that never comes back."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, combinations, islice, product

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import whole_story
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.passages import Passage, Setting, Span
from continuity_ls.reading.readers.setups import Bait, Setup, in_passing
from continuity_ls.reading.readers.time.present import STORY
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story, derived

SUBJECT = STORY
_Source = Callable[[Story, Setting], Iterable[Setup]]

_MESSAGES = {
    Bait.THING: "The {} is planted here, but does not seem to come back.",
    Bait.STRANGER: "The {} is made conspicuous here, but does not seem to come back.",
    Bait.PROMISE: "A promise is made here, but does not seem to be taken up again.",
    Bait.WARNING: "A warning or a confidence is given here, but does not seem to be taken up again.",
    Bait.ASIDE: "A matter is raised in passing here, but does not seem to be taken up again.",
    Bait.ODDITY: "Something is left unexplained here, and does not seem to be taken up again.",
    Bait.QUESTION: "A question is raised here, but does not seem to be taken up again.",
}
_FIXTURES = lexicon.words("threads", "fixtures")
_FEWEST, _MOST = 3, 10  # threads that there is room for
_PARAGRAPHS_PER_THREAD = 150
_SHORTEST, _LONGEST_STORY, _NOVEL = 40, 400, 1200  # paragraphs. In fewer than the first, most words are new.
_LEAST_PULL = {0: 5, _SHORTEST: 7, _NOVEL: 8}  # by length, since more signs meet by chance in a long book
_BEST, _LEEWAY = 2, 2  # so many of a short story's set-ups may fall so far short
_ISOLATION = 5  # the pull of nouns that all stand nowhere else
_NEWEST = 0.2  # the share of a draft that has had no chance to be followed up
_LONG_WAIT = 0.6  # the share of a draft
_SAME_BREATH = 8  # paragraphs in which a set-up may still be being set up
_CURTAIN = 3  # paragraphs that close a scene
_BRIEF = 2  # sentences in a paragraph that sets its matter apart
_NOVELTY = 4  # new nouns that set a sentence apart from its book
_RARITY = 200  # a word is rare if at most one paragraph in so many has it
_QUOTED = 8  # words


@whole_story
def loose_thread(story: Story) -> Iterator[Conflict]:
    length = _whole_length(story)
    least = max(pull for shortest, pull in _LEAST_PULL.items() if length >= shortest)
    floor = least - (_LEEWAY if _SHORTEST <= length < _LONGEST_STORY else 0)
    pulls = _pulls(story, floor)
    loose = (setup for setup in sorted(pulls, key=lambda s: -pulls[s]) if not _comes_back(story, setup))
    for rank, setup in enumerate(islice(loose, min(_FEWEST + length // _PARAGRAPHS_PER_THREAD, _MOST))):
        if rank >= _BEST and pulls[setup] < least:
            break
        yield Conflict(
            code=Code.THREAD,
            message=_MESSAGES[setup.bait].format("thing" if setup.subject == "something" else setup.value),
            at=setup.span,
            evidence=(),
            confidence=min(0.4 + (pulls[setup] - floor) / 10, 0.8),
            subject=SUBJECT,
            point=point(setup.token),
        )


def _pulls(story: Story, floor: int) -> dict[Setup, int]:
    """The set-ups that have waited long enough, and pull at least so hard."""
    ripe = [(scene, wait >= _LONG_WAIT) for scene, wait in _waits(story).items() if wait >= _NEWEST]
    return {
        setup: pull + is_long
        for among in (_setups, _parting_shots)
        for scene, is_long in ripe
        for setup, pull in _strong(story, among, scene, floor - is_long)
    }


@derived
def _strong(story: Story, among: _Source, scene: Setting, floor: int) -> list[tuple[Setup, int]]:
    return [(setup, pull) for setup in among(story, scene) if (pull := _pull(story, setup)) >= floor]


def _setups(story: Story, scene: Setting) -> list[Setup]:
    found = (claim for passage in story.passages(scene) for claim in passage.claims if type(claim) is Setup)
    return [setup for setup in found if setup.bait is not Bait.ODDITY or _has_room(story)]


def point(token: Token) -> str:
    """A thread goes by the opening words of its sentence, whichever engine found it."""
    return f"“{' '.join(Span.over(*token.sentence.tokens).text.strip('“”').split()[:_QUOTED])}”"


def is_ripe(story: Story, passage: Passage) -> bool:
    """Whether enough of the draft follows its scene for a set-up there to have been taken up."""
    return _waits(story).get(passage.setting, 0) >= _NEWEST


def is_later(passage: Passage, own: Passage) -> bool:
    """Whether a passage is far enough on from a set-up's own to be coming back to it."""
    return (passage.setting.order, passage.index) > (own.setting.order, own.index + _SAME_BREATH)


@derived
def _waits(story: Story) -> dict[Setting, float]:
    """The share of the manuscript that comes after each scene."""
    lengths = {scene: _length(story, scene) for scene in story.settings}
    whole = _whole_length(story) or 1
    return {scene: 1 - end / whole for scene, end in zip(lengths, accumulate(lengths.values()), strict=True)}


@derived
def _whole_length(story: Story) -> int:
    return sum(_length(story, scene) for scene in story.settings)


@derived
def _has_room(story: Story) -> bool:
    """Whether the draft is long enough for a word that stands once to stand out."""
    return _whole_length(story) >= _SHORTEST


@derived
def _rare(story: Story) -> int:
    return _whole_length(story) // _RARITY


@derived
def _length(story: Story, scene: Setting) -> int:
    return 0 if scene.in_bible else len(story.passages(scene)) - bool(scene.scene.title)


@derived
def _parting_shots(story: Story, scene: Setting) -> tuple[Setup, ...]:
    """Lone sentences at a scene's close that are full of things which the book has nowhere else."""

    def novelty(setup: Setup) -> int:
        nouns = [mark for mark in _unique(story, setup) if mark.is_noun]
        return len(nouns) + any(noun.tag == "NNP" for noun in nouns)

    closing = filter(None, map(in_passing, story.passages(scene)[-_CURTAIN:]))
    return tuple(setup for setup in closing if _has_room(story) and novelty(setup) >= _NOVELTY)


def _unique(story: Story, setup: Setup) -> list[Token]:
    return [mark for mark in setup.marks if story.count(mark.lemma) == 1]


@derived
def _pull(story: Story, setup: Setup) -> int:
    """A set-up pulls harder for being given a stage, and for words that the book has nowhere else."""
    passages, nouns = story.passages(setup.passage.setting), setup.nouns
    unique = sum(story.count(noun) == 1 for noun in nouns)
    isolation = round(_ISOLATION * unique / (len(nouns) + 1)) if _has_room(story) else unique > 1
    stage = (
        setup.passage in passages[-_CURTAIN:],
        setup.passage is passages[-1],
        len(setup.passage.sentences) <= _BRIEF,
    )
    return setup.pull + sum(stage) + isolation


@derived
def _comes_back(story: Story, setup: Setup) -> bool:
    story.passages(setup.passage.setting)  # distances within its scene count
    if setup.bait is Bait.THING and setup.subject not in _FIXTURES and _is_spoken_of(story, setup):
        return True
    telling = [mark.lemma for mark in setup.marks if not mark.is_verb and _is_telling(story, mark, setup)]
    if not setup.bait.is_noun and len(setup.marks) < 2:
        return True  # there is no telling
    pairs = product([setup.subject], telling) if setup.bait.is_noun else combinations(telling, 2)
    return any(_meet_later(story, pair, setup) for pair in pairs)


def _meet_later(story: Story, pair: tuple[str, str], setup: Setup) -> bool:
    """Whether a later sentence has both words. Neighbours, such as "engine room", are as good as one."""
    at = {mark.lemma: mark.i for mark in setup.marks}
    if all(word in at for word in pair) and abs(at[pair[0]] - at[pair[1]]) == 1:
        return False
    later = (passage for passage in story.with_all(*pair) if is_later(passage, setup.passage))
    return any(set(pair) <= set(sentence.lemmas) for passage in later for sentence in passage.sentences)


def _is_telling(story: Story, mark: Token, setup: Setup) -> bool:
    """Whether a word belongs to the set-up, rather than to the book at large."""
    before = (p for p in story.with_all(mark.lemma) if not p.in_bible and is_later(setup.passage, p))
    return mark in syntax.modifiers(setup.token) or not any(before) or story.count(mark.lemma) <= _rare(story)


def _is_spoken_of(story: Story, setup: Setup) -> bool:
    """Whether a later passage has "the key", and there is no other key for it to be."""
    for word in story.words([setup.subject]):
        is_near = not (is_later(word.passage, setup.passage) or is_later(setup.passage, word.passage))
        if word.is_noun and word.dep != "compound" and not (is_near or word.passage.in_bible):
            return is_later(word.passage, setup.passage) and _may_be_the_same(word, setup)
    return False


def _may_be_the_same(noun: Token, setup: Setup) -> bool:
    """Not "a key", "his key", "the car key" or "the key of the shed"."""
    lead, marks = noun.child("det"), {mark.lemma for mark in setup.marks}
    details = (*noun.kids("compound"), *syntax.objects_of(noun, "of"))
    is_known = lead is not None and lead.low in ("the", "this", "that")
    return is_known and not noun.is_plural and all(word.lemma in marks for word in details)
