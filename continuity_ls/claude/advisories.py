"""Loose threads and clearance, from what extraction noted along the way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from continuity_ls.checks import clearance, thread
from continuity_ls.claude import facts
from continuity_ls.claude.facts import Stated, terms
from continuity_ls.claude.questions import Question, tagged
from continuity_ls.claude.replies import Reference, Threads
from continuity_ls.findings import Code
from continuity_ls.reading import real_names
from continuity_ls.reading.passages import Span, order
from continuity_ls.story.bookmarks import Bookmark
from continuity_ls.story.opinion import Remark
from continuity_ls.story.story import Story

_SEQUELS = 4  # later facts shown with each set-up
_CHAPTERS = 5  # whose set-ups share a request


@dataclass(frozen=True, slots=True)
class Setups:
    setups: list[Stated]
    question: Question[Threads]

    def remarks(self, story: Story, threads: Threads) -> Iterator[Remark]:
        for loose in threads.loose:
            for setup in facts.cited(self.setups, [loose.setup]):
                message, point = " ".join(loose.message.split())[:300], thread.point(setup.token)
                yield Remark(Code.THREAD, message, thread.SUBJECT, point, 0.7, Bookmark.of(setup.span), ())


def setups(story: Story, narrated: Sequence[Stated]) -> list[Setups]:
    """What is planted in the newest part of a draft has had no chance to come back, and is left out."""
    passages = [p for setting in story.settings if not setting.in_bible for p in setting.passages]
    newest = set(passages[len(passages) * 4 // 5 :])
    by_term, groups = defaultdict(list), defaultdict(list)
    for claim in narrated:
        for term in claim.topics | terms(claim.subject, claim.value):
            by_term[term].append(claim)
        if claim.kind == "setup" and claim.passage not in newest:
            groups[claim.passage.setting.chapter // _CHAPTERS].append(claim)

    def entry(number: int, setup: Stated) -> str:
        shared: defaultdict[Stated, int] = defaultdict(int)
        for claim in (
            claim for term in setup.topics | terms(setup.subject, setup.value) for claim in by_term[term]
        ):
            shared[claim] += order(claim.token)[:2] > order(setup.token)[:2]
        related = [claim for claim in shared if shared[claim] > 1]
        later = sorted(related, key=lambda c: (-shared[c], order(c.token), c.aspect, c.value))[:_SEQUELS]
        lines = [
            f"{number} {facts.line(story, setup)}",
            *(f"  later: {facts.line(story, claim)}" for claim in later),
        ]
        return tagged("setup", "\n".join(lines))

    return [
        Setups(group, Question("threads", "\n".join(entry(n, s) for n, s in enumerate(group, 1)), Threads))
        for group in groups.values()
    ]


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
