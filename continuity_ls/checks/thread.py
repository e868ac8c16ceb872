"""A planted thing, a conspicuous stranger, a promise or a question that never comes back."""

from collections.abc import Iterator
from itertools import combinations, product

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import whole_story
from continuity_ls.findings import Code
from continuity_ls.reading import syntax
from continuity_ls.reading.passages import Passage, Setting, Span
from continuity_ls.reading.readers.setups import Bait, Setup
from continuity_ls.reading.readers.time.present import STORY
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story, derived

SUBJECT = STORY

_MESSAGES = {
    Bait.THING: "The {} is planted here, but does not seem to come back.",
    Bait.STRANGER: "The {} is made conspicuous here, but does not seem to come back.",
    Bait.PROMISE: "A promise is made here, but does not seem to be taken up again.",
    Bait.QUESTION: "A question is raised here, but does not seem to be taken up again.",
}
_MOST = 10
_SCENES_PER_THREAD = 3
_NEWEST = 4  # the last quarter of a draft has had no chance to be followed up
_SAME_BREATH = 8  # paragraphs in which a set-up may still be being set up
_QUOTED = 8  # words


@whole_story
def loose_thread(story: Story) -> Iterator[Conflict]:
    ripe = _ripe_scenes(story)
    loose = [s for s in story.claims(Setup) if s.passage.setting in ripe and not _comes_back(story, s)]
    most = min(2 + len(ripe) // _SCENES_PER_THREAD, _MOST)
    for setup in sorted(loose, key=lambda setup: -setup.pull)[:most]:
        yield Conflict(
            code=Code.THREAD,
            message=_MESSAGES[setup.bait].format(setup.value),
            at=setup.span,
            evidence=(),
            confidence=min(0.2 + setup.pull / 10, 0.8),
            subject=SUBJECT,
            point=point(setup.token),
        )


def point(token: Token) -> str:
    """A thread goes by the opening words of its sentence, whichever engine found it."""
    return f"“{' '.join(Span.over(*token.sentence.tokens).text.strip('“”').split()[:_QUOTED])}”"


@derived
def _ripe_scenes(story: Story) -> frozenset[Setting]:
    scenes = [setting for setting in story.settings if not setting.in_bible and _has_text(story, setting)]
    return frozenset(scenes[: -max(len(scenes) // _NEWEST, 2)])


@derived
def _has_text(story: Story, setting: Setting) -> bool:
    return bool(story.passages(setting)) and setting.has_text


@derived
def _comes_back(story: Story, setup: Setup) -> bool:
    """Whether a later passage speaks of "the key", or has two of the words that marked it out."""
    story.passages(setup.passage.setting)  # distances within its scene count
    if setup.bait is Bait.THING and _is_later(_last_recall(story, setup.subject), setup):
        return True
    is_noun = setup.bait in (Bait.THING, Bait.STRANGER)
    pairs = product([setup.subject], setup.marks) if is_noun else combinations(setup.marks, 2)
    return any(
        _is_later(passage, setup) and any(set(pair) <= set(s.lemmas) for s in passage.sentences)
        for pair in pairs
        for passage in reversed(story.with_all(*pair))
    )


@derived
def _last_recall(story: Story, noun: str) -> Passage | None:
    """The last passage that speaks of such a thing as one that the reader already knows."""
    for passage in reversed(story.with_all(noun)):
        if any(_is_known(word) for sentence in passage.sentences for word in sentence.find((noun,))):
            return passage
    return None


def _is_known(noun: Token) -> bool:
    lead = noun.child("det", "poss")
    is_another = any(word.dep == "compound" for word in syntax.modifiers(noun))  # "the car key"
    return lead is not None and lead.low not in ("a", "an", "no", "any", "another") and not is_another


def _is_later(passage: Passage | None, setup: Setup) -> bool:
    own = setup.passage
    return passage is not None and (passage.setting.order, passage.index) > (
        own.setting.order,
        own.index + _SAME_BREATH,
    )
