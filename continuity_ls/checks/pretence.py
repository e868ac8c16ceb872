"""Differences that the story means: a bluff, a false name, a quarrel over the facts, a look back."""

from dataclasses import replace

from continuity_ls.checks.conflicts import HINT, Conflict
from continuity_ls.checks.seeming import only_seems
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.tokens import Token
from continuity_ls.story.opinion import first_word
from continuity_ls.story.story import Story

_PUT_ON = (Code.ATTRIBUTE, Code.RELATIONSHIP, Code.TIME, Code.DEATH)
_GATEKEEPERS, _DECEIT = lexicon.words("modes", "gatekeepers"), lexicon.words("modes", "deceit")
_YOUTH = lexicon.words("identity", "young") | {"young"}
_SELF = frozenset({"i", "my", "we", "our"})


def allowing_for_pretence(story: Story, conflict: Conflict) -> Conflict:
    """The conflict, as no more than a hint if the writer probably meant it."""
    if conflict.code not in _PUT_ON or conflict.confidence <= HINT or conflict.at.passage.in_bible:
        return conflict
    word = first_word(conflict.at)
    is_meant = (
        any(
            _is_under_a_false_name(story, conflict.subject, side)
            for side in (conflict.at, *conflict.evidence[:1])
        )
        or (conflict.code is Code.ATTRIBUTE and _is_looked_back_on(story, conflict.subject, word))
        or (conflict.code is not Code.DEATH and word.quoted and _is_talk(story, conflict, word))
    )
    return replace(conflict, confidence=HINT) if is_meant else conflict


def _is_under_a_false_name(story: Story, subject: str, side: Span) -> bool:
    """Whether someone goes here by a full name that has nothing in common with their own."""
    entity, own = story.entity(subject), set(subject.split())
    if entity is None or not entity.in_bible or side.passage.in_bible:
        return False
    aliases = [alias.split() for alias in story.aliases(entity)]
    false = {
        word
        for words in aliases
        if len(words) > 1 and own.isdisjoint(words) and words[0].istitle()
        for word in words
    }
    tokens = side.passage.tokens
    named = [token for token in tokens if token.entity == entity and token.is_noun and token.start < side.end]
    return any(token.text in false for token in named[-1:] or [t for t in tokens if t.entity == entity])


def _is_looked_back_on(story: Story, subject: str, word: Token) -> bool:
    mention = next((t for t in word.sentence.tokens if t.entity and t.entity.name == subject), None)
    is_young = word.sentence.has(_YOUTH)  # otherwise people look in a memory much as they do now
    return mention is not None and mention.tag == "PRP" and is_young and only_seems(story, mention)


def _is_talk(story: Story, conflict: Conflict, word: Token) -> bool:
    return _is_disputed(story, conflict, word) or (word.sentence.has(_SELF) and _is_bluff(story, word))


def _is_disputed(story: Story, conflict: Conflict, word: Token) -> bool:
    """Whether the other value is spoken in the same breath, or just before."""
    canon = conflict.against
    if canon is None:
        return False
    said = (claim for passage in story.around(word.passage, before=1) for claim in passage.claims)
    return any(
        claim.token.quoted
        and (claim.subject, claim.aspect, claim.value) == (canon.subject, canon.aspect, canon.value)
        for claim in said
    )


def _is_bluff(story: Story, word: Token) -> bool:
    near = story.around(word.passage, before=2, after=1)
    # A lie that is owned up to beside other speech belongs to that speech.
    told = [p for p in near if p is word.passage or not any(token.quoted for token in p.tokens)]
    is_owned_up = any(not t.quoted and t.low in _DECEIT for passage in told for t in passage.tokens)
    return is_owned_up or any(map(_has_a_gatekeeper, near))


def _has_a_gatekeeper(passage: Passage) -> bool:
    strangers = (t for t in passage.tokens if not t.quoted and not t.is_named)
    words = (*passage.paragraph.speaker.lower().split(), *(token.lemma for token in strangers))
    return not _GATEKEEPERS.isdisjoint(words)
