"""Loose threads and clearance, from what extraction noted along the way."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from continuity_ls.checks import clearance, thread
from continuity_ls.claude import facts, stretches
from continuity_ls.claude.extraction import Extracts
from continuity_ls.claude.facts import terms
from continuity_ls.claude.questions import Question, tagged
from continuity_ls.claude.replies import Planted, Reference, Threads
from continuity_ls.findings import Code
from continuity_ls.reading import real_names
from continuity_ls.reading.passages import Passage, Span, order
from continuity_ls.reading.tokens import Sentence
from continuity_ls.story import chronology
from continuity_ls.story.bookmarks import Bookmark
from continuity_ls.story.opinion import Remark, first_word
from continuity_ls.story.story import Story

_ECHOES = 6  # later sentences shown with each set-up
_COMMON = 40  # a word in this many sentences counts for least
_SCRIPT_REACH = 2  # paragraphs shown on each side of a set-up
_CHAPTERS = 5  # whose set-ups share a request

Concordance = dict[str, list[Sentence]]


@dataclass(frozen=True, slots=True)
class Setups:
    spans: list[Span]
    question: Question[Threads]

    def remarks(self, story: Story, threads: Threads) -> Iterator[Remark]:
        for loose in threads.loose:
            for span in facts.cited(self.spans, [loose.setup]):
                message, point = " ".join(loose.message.split())[:300], thread.point(first_word(span))
                yield Remark(Code.THREAD, message, thread.SUBJECT, point, 0.7, Bookmark.of(span), ())


def setups(story: Story, extracts: Extracts) -> list[Setups]:
    """What is planted in the newest part of a draft has had no chance to come back, and is left out."""
    groups = defaultdict(list)
    for span, planted in extracts.setups:
        if thread.is_ripe(story, span.passage):
            groups[span.passage.setting.chapter // _CHAPTERS].append((span, planted))
    concordance = _concordance(extracts) if groups else {}
    return [
        Setups(
            [span for span, _ in group],
            Question(
                "threads",
                "\n".join(_entry(n, *each, concordance) for n, each in enumerate(group, 1)),
                Threads,
            ),
        )
        for group in groups.values()
    ]


def _concordance(extracts: Extracts) -> Concordance:
    """The sentences that hold each word, or a claim on that topic: a pay-off may be in other words."""
    concordance = defaultdict(list)
    for passage, claims in extracts.claims.items():
        for sentence in passage.sentences:
            topics = (claim.topics for claim in claims if claim.token.sentence is sentence)
            for word in set(sentence.lemmas).union(*topics):
                concordance[word].append(sentence)
    return concordance


def _entry(number: int, span: Span, planted: Planted, concordance: Concordance) -> str:
    lines = [
        f"{number} ({_where(span.passage)}) “{span.text}”",
        f"awaited: {planted.awaited}",
        f"context: {stretches.wording(_surroundings(span.passage))}",
        *(
            f"later ({_where(echo.passage)}): {Span.over(*echo.tokens).text}"
            for echo in _echoes(span, planted, concordance)
        ),
    ]
    return tagged("setup", "\n".join(lines))


def _surroundings(passage: Passage) -> list[Passage]:
    """A script's paragraph is one speech, which may not name the thing that it plants."""
    reach = _SCRIPT_REACH if passage.setting.document.is_script else 0
    return passage.setting.passages[max(passage.index - reach, 0) : passage.index + reach + 1]


def _echoes(span: Span, planted: Planted, concordance: Concordance) -> list[Sentence]:
    """The later sentences that share most of a set-up's words, rare ones counting for more."""
    nouns = {word.lemma for word in first_word(span).sentence.tokens if word.is_noun}
    shared: Counter[Sentence] = Counter()
    for word in sorted(nouns | terms(planted.topics)):
        uses = concordance.get(word, [])
        for sentence in uses:
            if thread.is_later(sentence.passage, span.passage):
                shared[sentence] += max(_COMMON // len(uses), 1)
    return sorted((echo for echo, _ in shared.most_common(_ECHOES)), key=lambda echo: order(echo.root))


def _where(passage: Passage) -> str:
    return chronology.where(passage.tokens[0]).removeprefix("in ")


def clearances(references: Sequence[tuple[Span, Reference]]) -> Iterator[Remark]:
    """One for each reference, with the other places where it was noted."""
    by_name = defaultdict(list)
    for span, reference in references:
        by_name[real_names.key_of(_name(reference))].append((span, reference))
    for noted in by_name.values():
        (first, reference), *others = sorted(noted, key=lambda pair: not pair[1].is_disparaging)
        yield Remark(
            Code.CLEARANCE,
            clearance.wording(reference.name, reference.kind, reference.is_disparaging),
            _name(reference),
            clearance.POINT,
            clearance.rank(reference.is_disparaging),
            Bookmark.of(first),
            tuple(Bookmark.of(span) for span, _ in others),
        )


def _name(reference: Reference) -> str:
    """As the offline lists have it, so that one dismissal serves both engines."""
    listed = real_names.look_up(reference.name)
    return listed.name if listed else reference.name
