"""Where a scene shows a deed that the story rules out, and whether the ban applies there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TypeVar

from canon_store import LAST
from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.findings import Keep
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.deeds import Deed, Sign, acts_as_verb, members, signs
from continuity_ls.reading.passages import Passage, Setting, Span
from continuity_ls.reading.readers.limits.bans import Ban
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story import chronology, events
from continuity_ls.story.events import Anchor
from continuity_ls.story.story import Story, derived

B = TypeVar("B", bound=Ban)
_listed = partial(lexicon.words, "limits")
_CIRCUMSTANCES = lexicon.groups("deeds", "circumstances")
_OPPOSITES: dict[str, str] = lexicon.data("deeds")["opposites"]
_STAYING = 4  # paragraphs for which a place is taken to stay the same
_NEARBY = 0.8  # a condition that was last seen in an earlier sentence may have passed


@dataclass(frozen=True, slots=True)
class Sighting:
    deed: Deed
    words: tuple[Token, ...]  # its cue first

    @property
    def cue(self) -> Token:
        return self.words[0]

    @property
    def span(self) -> Span:
        return Span.over(*self.words)

    @property
    def is_habitual(self) -> bool:
        return self.cue.sentence.has(_listed("habit"))

    @property
    def doers(self) -> list[Token]:
        """Who does it, or, for a thing, whose it is."""
        cue = self.cue

        if not self.deed.verb:
            seen = [
                *(syntax.possessor(noun) or noun for noun in cue.kids("dobj")),
                *(syntax.subject(verb) for verb in cue.kids("ccomp")),
            ]
            return [word for word in (seen if cue.is_verb else [syntax.owner(cue)]) if word]
        if acts_as_verb(cue) and (found := syntax.actors(cue)):
            return [_whole(doer) for doer in found if doer.quoted == cue.quoted]
        earlier = (
            word for word in reversed(cue.sentence.tokens) if word.i < cue.i and word.quoted == cue.quoted
        )
        nearest = next(
            (word for word in earlier if word.entity and word.dep in ("nsubj", "compound", "ROOT")), None
        )
        return [nearest] if nearest and not syntax.is_passive(cue) else []


def _whole(doer: Token) -> Token:
    """Her, for "her fingers"."""
    return (lexicon.category(doer.lemma) == "body" and syntax.possessor(doer)) or doer


@derived
def _watched(story: Story, family: type[Ban]) -> dict[str, list[tuple[Deed, Sign]]]:
    """The signs to look for, by their cues. It stays equal while the same deeds are banned."""
    watched = defaultdict(list)
    for deed in sorted({ban.deed for ban in story.claims(family)}, key=str):
        for sign in signs(deed):
            for cue in sign.cues:
                watched[cue].append((deed, sign))
    return dict(watched)


@derived
def _bans(story: Story, family: type[Ban], deed: Deed) -> list[Ban]:
    return [ban for ban in story.claims(family) if ban.deed == deed]


def breaches(story: Story, setting: Setting, family: type[B]) -> Iterator[tuple[Sighting, list[B]]]:
    """Each sighting of a banned deed in a scene, with the bans on that deed."""
    watched = {} if setting.in_bible else _watched(story, family)
    for passage in story.passages(setting) if watched else ():
        for sentence in passage.sentences:
            if not watched.keys().isdisjoint(sentence.lemmas):
                for seen in _sightings(sentence, watched):
                    bans = (ban for ban in _bans(story, family, seen.deed) if isinstance(ban, family))
                    yield seen, [ban for ban in bans if ban.token.sentence is not sentence]


def _sightings(sentence: Sentence, watched: dict[str, list[tuple[Deed, Sign]]]) -> Iterator[Sighting]:
    for cue in sentence.find(watched):
        for deed, sign in watched[cue.lemma]:
            if (words := sign.shown_by(cue)) and _takes_place(deed, words):
                yield Sighting(deed, tuple(words))


def once_a_paragraph(conflicts: Iterable[Conflict]) -> Iterable[Conflict]:
    """Taking the wheel and then changing gear are one slip."""
    surest: dict[tuple[Passage, str, str], Conflict] = {}
    for conflict in conflicts:
        key = conflict.at.passage, conflict.subject, conflict.point
        if key not in surest or conflict.confidence > surest[key].confidence:
            surest[key] = conflict
    return surest.values()


def _takes_place(deed: Deed, words: list[Token]) -> bool:
    cue = words[0]
    stances = [modes.stance(word) for word in words]
    is_perceived = cue.lemma in ("see", "hear") and stances[0].modal in ("can", "could")
    is_so = all(
        (s.is_so or (is_perceived and not s.negated)) and not (s.hedged or s.long_ago) for s in stances
    )
    is_determined = cue.word(-1) in ("a", "the", "his", "her", "my", "their", "of") or cue.dep in (
        "amod",
        "pobj",
        "dobj",
    )
    is_noun = bool(deed.verb) and "verb" in lexicon.parts(cue.low) and is_determined and cue.tag != "VBD"
    return (
        is_so
        and not is_noun
        and stances[0].frame is not modes.Mode.REMEMBERED
        and "no" not in (w.word(-1) for w in words)
    )


def says(sentence: Sentence, phrases: frozenset[str]) -> bool:
    """Whether a sentence holds any of these lemmas, or phrases of two or three."""
    text = f" {' '.join(sentence.lemmas)} "
    return any(f" {phrase} " in text for phrase in phrases)


def is_excused(story: Story, seen: Sighting, ban: Ban) -> bool:
    """Whether the text owns up to the breach, or shows it coming to nothing."""
    sentence, passage = seen.cue.sentence, seen.cue.passage
    beside = [
        s
        for s in passage.sentences[max(sentence.index - 1, 0) : sentence.index + 2]
        if s is not ban.token.sentence
    ]
    if any(says(each, _listed("excuses")) for each in beside) and not seen.is_habitual:
        return True
    onward = [
        s
        for p in story.around(passage, after=1)
        for s in p.sentences
        if p is not passage or s.index >= sentence.index
    ]
    outcome = ban.outcome or _listed("failing")
    return any(
        modes.stance(word).is_so or word.lemma == "nothing"
        for each in onward[: 4 if ban.outcome else 2]
        for word in each.find(outcome)
        if word.lemma != "nothing" or word.word(1) in ("happened", "happens", "came", "comes", ".")
    )


def ending(story: Story, ban: Ban) -> Anchor | None:
    """What ends a ban that lasts "until" something. None if that cannot be placed."""
    if not ban.until:
        return LAST
    chapter = events.chapter_in(Span.over(*ban.until).text)
    if chapter is not None:
        return events.end_of_chapter(story, chapter - 1) if chapter > 1 else None
    event = events.spoken_of(story, list(ban.until))
    return event.anchor if event else events.narration(story, events.gist(ban.until))


def in_force(story: Story, ban: Ban, token: Token) -> bool:
    until = ending(story, ban)
    if until is None or not chronology.holds(story, ban, token, until):
        return False
    if ban.in_bible:
        return True
    if chronology.position(story, token) < chronology.position(story, ban.token):
        return ban.from_birth
    return chronology.same_thread(story, ban.token, token)


def _applies(story: Story, condition: frozenset[str], token: Token) -> float:
    """The chance that a condition is met at a word, going by the last that was said of it."""
    if not condition:
        return 1
    wanted = {_CIRCUMSTANCES.get(word, word) for word in condition}
    contrary = {_OPPOSITES.get(word) for word in wanted}
    for sentence in _leading_up(story, token, is_place=wanted.isdisjoint(_CIRCUMSTANCES)):
        named = [word for word in sentence.tokens if _circumstance(word) in wanted | contrary]
        if named:
            holds = all(_circumstance(word) in wanted and _is_present(word) for word in named)
            is_fleeting = not wanted.isdisjoint({"twice", "silence"})
            return holds * (1 if sentence is token.sentence else 0 if is_fleeting else _NEARBY)
    return 0


def _circumstance(word: Token) -> str:
    is_unspoken = word.head.low == "without" and word.lemma in ("sound", "word", "speak", "whisper")
    return "silence" if is_unspoken else _CIRCUMSTANCES.get(word.lemma, word.lemma)


def is_met(story: Story, ban: Ban, seen: Sighting) -> float:
    """The chance that a ban's terms are met where its deed is seen."""
    return _applies(story, ban.condition - _listed("everywhere"), seen.cue) * _lacks(story, ban, seen)


def _lacks(story: Story, ban: Ban, seen: Sighting) -> float:
    """The chance that a deed is done without what it needs."""
    if not ban.needs:
        return 1
    wanted = ban.needs.union(*map(members, ban.needs))
    sentences = [sentence for near in story.around(seen.cue.passage, before=1) for sentence in near.sentences]
    named = [word for sentence in sentences for word in sentence.find(wanted)]
    is_missing = [
        word.head.low == "without" or word.word(-1) == "no" or modes.stance(word).negated for word in named
    ]
    if any(is_missing) or any(
        (word.low.endswith("less") and word.low[:-4] in wanted) or word.low in _listed("unaided")
        for word in seen.cue.sentence.tokens
    ):
        return 1
    has_other_means = seen.deed.verb == "reach" or (
        not seen.deed.is_marvel and syntax.objects_of(seen.cue, "with")
    )
    return _NEARBY if has_other_means and not named else 0


def _leading_up(story: Story, token: Token, *, is_place: bool) -> list[Sentence]:
    """A word's sentence, those before it, and its scene's heading. A place outlasts an hour or a mood."""
    passages = story.around(token.passage, before=_STAYING if is_place else 1)
    earlier = [
        s for p in passages for s in p.sentences if p is not token.passage or s.index <= token.sentence.index
    ]
    heading = story.passages(token.passage.setting)[0].sentences if token.passage.setting.scene.title else []
    return [*reversed(earlier if is_place else earlier[-4:]), *heading]


def _is_present(word: Token) -> bool:
    governing = [word.head, *word.head.kids("prt", "advmod"), word.head.head, *word.head.head.kids("prt")]
    stance = modes.stance(word)
    is_left = any(each.lemma in _listed("leaving") for each in governing)
    return not (
        is_left or stance.modal or stance.long_ago or (stance.negated and word.head.low != "without")
    ) and word.word(-1) not in (
        "last",
        "that",
    )


def softened(ban: Ban) -> tuple[Proposal, ...]:
    """An edit that lifts a ban: "can" for "cannot", "rarely" for "never", "few" for "no"."""
    negator = ban.token
    previous, following = negator.beside(-1), negator.beside(1)
    if negator.lemma == "not" and previous and previous.lemma in ("can", "could"):
        span, text = Span.over(previous, negator), previous.lemma
    elif negator.low == "never" and ban.aspect != "cannot":
        span, text = Span.over(negator), "rarely"
    elif (
        negator.low == "no" and following and following.is_plural and not ban.until and ban.aspect == "has no"
    ):
        span, text = Span.over(negator), "few"
    else:
        return ()

    def still_read(passage: Passage) -> bool:
        return following is not None and any(
            (a.low, b.low) == (text, following.low) for a, b in pairwise(passage.tokens)
        )

    return (reword(span, text, Keep.PROSE, still_read),)
