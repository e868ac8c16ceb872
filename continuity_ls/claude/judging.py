"""Asks the large model what contradicts what: in each stretch, and in each subject's whole history."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from canon_store import LAST, MAIN
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.claude import exhibits, facts, stretches
from continuity_ls.claude.extraction import Extracts
from continuity_ls.claude.facts import Stated
from continuity_ls.claude.questions import Question, tagged
from continuity_ls.claude.replies import Clash, Contradiction, HistoryJudgement, Judgement
from continuity_ls.claude.selection import Library, Selection
from continuity_ls.claude.stretches import Stretch
from continuity_ls.findings import Code
from continuity_ls.reading.passages import Span
from continuity_ls.story import chronology
from continuity_ls.story.bookmarks import Bookmark
from continuity_ls.story.opinion import Remark
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

_LARGEST_REQUEST = 6200  # tokens of passage and facts, which bounds the cost of an edit
_SHORT_BOOK = 25_000  # tokens. A longer one gets about as many tokens of facts as of text.
_LEAST_ROOM = 600
_LONGEST_HISTORY = 400  # facts


@dataclass(frozen=True, slots=True)
class Hearing:
    """A stretch, and the facts that it is judged against."""

    stretch: Stretch
    scene: str  # its words and its place in time
    facts: dict[str, Stated]  # by their lines
    listing: list[str]  # the lines that the judge sees
    bearing: list[str]  # those of them that have to do with the stretch
    alarms: list[Conflict]  # the offline alarms in the stretch whose evidence the judge sees

    @property
    def question(self) -> Question[Judgement]:
        return self._against(self.listing)

    @property
    def gist(self) -> Question[Judgement]:
        """The question without its background."""
        return self._against(self.bearing)

    def _against(self, lines: list[str]) -> Question[Judgement]:
        return Question("judge", f"{tagged('facts', facts.numbered(lines))}\n{self.scene}", Judgement)

    def remarks(self, story: Story, judgement: Judgement) -> Iterator[Remark]:
        for found in judgement.contradictions:
            first = self.stretch[0]
            at = stretches.find(found.quote, self.stretch[::-1]) or Span.over(*first.sentences[0].tokens)
            cited = [self.facts[line] for line in facts.cited(self.listing, found.facts)]
            other = stretches.find(found.other_quote, self.stretch)
            evidence = [fact.span for fact in cited] + ([other] if other and other != at else [])
            if evidence:
                subject = facts.subject_named(story, found.subject, {})
                yield _remark(story, found, subject, at, evidence, cited)


@dataclass(frozen=True, slots=True)
class History:
    facts: list[Stated]
    question: Question[HistoryJudgement]
    is_heard: bool  # its related facts have all been side by side in some hearing

    def remarks(self, story: Story, judgement: HistoryJudgement) -> Iterator[Remark]:
        for clash in judgement.clashes:
            for later in facts.cited(self.facts, [clash.fact]):
                earlier = (fact for fact in facts.cited(self.facts, clash.contradicts) if fact is not later)
                cited = [fact for fact in earlier if chronology.holds(story, fact, later.token, fact.end)]
                if cited and not later.in_bible:
                    yield _remark(story, clash, later.subject, later.span, [f.span for f in cited], cited)


def hearings(
    story: Story, parts: Sequence[Stretch], extracts: Extracts, library: Library, alarms: Sequence[Conflict]
) -> list[Hearing]:
    is_short = sum(map(stretches.size, parts)) <= _SHORT_BOOK
    found = []
    for part in parts:
        for aside, run in groupby(part, key=lambda passage: extracts.asides.get(passage, "")):
            stretch = [passage for passage in run if passage.sentences]
            if aside == "dream" or not stretch or stretch[0].setting.marked("mode") == "dream":
                continue
            size, setting = stretches.size(stretch), stretch[0].setting
            room = min(_LARGEST_REQUEST - size, _LARGEST_REQUEST if is_short else max(size, _LEAST_ROOM))
            # A flashback that is placed in time has its facts filtered by that place instead.
            is_unplaced = bool(aside) and era(story, setting) is None
            claims = [claim for passage in stretch for claim in extracts.claims[passage]]
            chosen = library.select(stretch, claims, is_unplaced, room // 200 * 200)
            shown = [fact for fact in chosen.facts if fact not in chosen.background]
            exhibited = exhibits.gather(story, stretch, shown, alarms, extracts)
            found.append(_hearing(story, stretch, chosen, exhibited, _scene(story, stretch, is_unplaced)))
    return found


def _hearing(
    story: Story, stretch: Stretch, chosen: Selection, exhibited: exhibits.Exhibits, scene: str
) -> Hearing:
    lines = [(facts.line(story, fact), fact) for fact in chosen.facts] + [*exhibited.lines.items()]
    bearing = [line for line, fact in lines if fact not in chosen.background]
    return Hearing(stretch, scene, dict(lines), [line for line, _ in lines], bearing, exhibited.alarms)


def _scene(story: Story, stretch: Stretch, is_unplaced: bool) -> str:
    opening, setting = stretch[0].tokens[0], stretch[0].setting
    where = [chronology.where(opening).removeprefix("in ")]
    if (placed := era(story, setting)) or is_unplaced:
        where.append(f"out of reading order: {placed.name if placed else 'a flashback'}")
    if (branch := chronology.branch(story, opening)) != MAIN:
        where.append(f"on the branch “{branch}”")
    narrators = {
        t.entity.name for p in stretch for t in p.tokens if t.low == "i" and not t.quoted and t.entity
    }
    where += [f"“I” is {name}" for name in sorted(narrators)[:1]]
    return "\n".join([tagged("where", "; ".join(where)), tagged("passage", stretches.wording(stretch))])


def histories(story: Story, known: Sequence[Stated], heard: Sequence[Hearing]) -> list[History]:
    """One for each subject and branch that has more than one fact."""
    seen = {p: shown for hearing in heard for shown in [{*hearing.facts.values()}] for p in hearing.stretch}
    stretch_of = {passage: hearing for hearing in heard for passage in hearing.stretch}
    by_subject = defaultdict(list)
    for fact in known:
        is_in_order = fact.in_bible or not (fact.in_flashback or era(story, fact.passage.setting))
        if fact.subject != "time" and fact.start != LAST and is_in_order:
            by_subject[fact.subject, chronology.claimed_on(story, fact)].append(fact)

    def is_unheard(earlier: Stated, later: Stated) -> bool:
        is_apart = later.passage in seen and stretch_of.get(earlier.passage) is not stretch_of[later.passage]
        is_related = earlier.kind == later.kind and len(earlier.topics & later.topics) > 1
        return is_apart and is_related and earlier not in seen[later.passage]

    found = []
    for (subject, _), own in sorted(by_subject.items()):
        own = own[: _LONGEST_HISTORY // 2] + own[_LONGEST_HISTORY // 2 :][-_LONGEST_HISTORY // 2 :]
        if len(own) > 1:
            is_heard = not any(is_unheard(one, later) for at, later in enumerate(own) for one in own[:at])
            listed = facts.numbered([facts.line(story, fact, with_subject=False) for fact in own])
            text = f"{tagged('subject', subject)}\n{tagged('facts', listed)}"
            found.append(History(own, Question("history", text, HistoryJudgement), is_heard))
    return found


def _remark(
    story: Story,
    found: Contradiction | Clash,
    subject: str,
    at: Span,
    evidence: list[Span],
    cited: list[Stated],
) -> Remark:
    return Remark(
        code=Code(found.kind),
        message=" ".join(found.message.split())[:300],
        subject=subject,
        point=f"against “{evidence[0].text}”",
        confidence=min(max(found.confidence, 0), 0.99),
        at=Bookmark.of(at),
        evidence=tuple(map(Bookmark.of, evidence[:3])),
        since=chronology.since(story, cited[0]) if cited else "",
    )
