"""Lessons that end what someone cannot do."""

from collections.abc import Iterable

from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.limits.bans import Limit
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story import events
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_LEARNING = lexicon.words("limits", "learning")


def is_learnt(story: Story, limit: Limit, token: Token) -> bool:
    beside = limit.passage.sentences[limit.token.sentence.index :][:2]
    lessons = (*_learning(beside), *_lessons(story, limit.subject, limit.deed))
    return any(_is_past(lesson, token) for lesson in lessons)


def tells_of_learning(sentence: Sentence) -> bool:
    """ "Years of practice" tells of none."""
    return any(word.lemma != "practice" for word in _learning([sentence]))


def _is_past(lesson: Token, token: Token) -> bool:
    if not lesson.passage.in_bible:
        return order(lesson) <= order(token)
    chapter = events.chapter_in(Span.over(*lesson.sentence.tokens).text)
    return chapter is None or chapter <= token.passage.setting.chapter


@derived
def _lessons(story: Story, name: str, deed: Deed) -> list[Token]:
    """Where someone is said to learn a deed, or to be taught it."""
    gerunds = {f"{deed.verb.removesuffix('e')}ing", f"{deed.verb}{deed.verb[-1:]}ing"}
    topics = {deed.thing.lower() or deed.verb, *gerunds}
    keys = ((verb, topic) for topic in sorted(topics) for verb in sorted(_LEARNING))
    passages = dict.fromkeys(passage for words in keys for passage in story.with_all(*words, Mention(name)))
    return _learning(
        sentence for passage in passages for sentence in passage.sentences if sentence.has(topics)
    )


def _learning(sentences: Iterable[Sentence]) -> list[Token]:
    words = (word for sentence in sentences for word in sentence.find(_LEARNING) if not _is_a_title(word))
    return [word for word in words if not _is_beside_the_point(word)]


def _is_beside_the_point(lesson: Token) -> bool:
    """What was learnt as a child was not learnt since."""
    stance = modes.stance(lesson)
    return (
        stance.negated
        or not {lesson.word(-1), lesson.word(-2)}.isdisjoint(("no", "never"))
        or (stance.long_ago and not lesson.passage.in_bible)
    )


def _is_a_title(word: Token) -> bool:
    """A harbour master masters nothing."""
    return word.lemma == "master" and word.is_noun
