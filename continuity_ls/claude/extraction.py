"""Has the small model list the claims of each stretch.

Answers are filed under the sentence that they came from. So an edit sends only its own paragraph, and the
claims of every other sentence stay exactly as they were.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from canon_store import FIRST, Change
from continuity_ls.claude import stretches
from continuity_ls.claude.asking import Claude
from continuity_ls.claude.facts import Stated, subject_named, terms
from continuity_ls.claude.questions import Question, tagged
from continuity_ls.claude.replies import Aside, Extracted, Extraction, Planted, Reference
from continuity_ls.claude.stretches import Stretch
from continuity_ls.project.cache import digest
from continuity_ls.reading.modes import Mode, Stance
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.tokens import Sentence
from continuity_ls.story.opinion import first_word
from continuity_ls.story.story import Story

Quoted = TypeVar("Quoted", Extracted, Reference, Planted)
_CONTEXT = 3  # paragraphs shown before a changed one
_LONGEST_CONTEXT = 250  # tokens, unless that is one paragraph
_LASTING = ("attribute", "relationship", "name", "ability", "rule")


class _Filed(BaseModel):
    claims: list[Extracted] = []
    references: list[Reference] = []
    setups: list[Planted] = []
    time: str = ""


@dataclass(slots=True)
class Extracts:
    claims: dict[Passage, list[Stated]] = field(default_factory=dict)
    references: list[tuple[Span, Reference]] = field(default_factory=list)
    setups: list[tuple[Span, Planted]] = field(default_factory=list)
    asides: dict[Passage, str] = field(default_factory=dict)  # those wholly a "flashback" or "dream"


class Extractor:
    def __init__(self, story: Story, claude: Claude) -> None:
        self._story, self._claude = story, claude
        self.stretches = stretches.manuscript(story)
        prefix = _question("").key(claude.preferences)
        sentences = (s for stretch in self.stretches for passage in stretch for s in passage.sentences)
        self._keys = {sentence: digest(prefix, *_content(sentence)) for sentence in sentences}
        self._filed = _valid(claude.cache.get_many(self._keys.values()))

    def unread(self, stretch: Stretch) -> list[Passage]:
        """All of a stretch that is mostly new, so that the request does not vary with what others hold."""
        new = [p for p in stretch if any(self._keys[sentence] not in self._filed for sentence in p.sentences)]
        return list(stretch) if 2 * stretches.size(new) > stretches.size(stretch) else new

    async def read(self) -> None:
        due = [(stretch, new) for stretch in self.stretches if (new := self.unread(stretch))]
        questions = [_question(_request(stretch, new)) for stretch, new in due]
        answers = await self._claude.ask_all("Reading scenes", questions)
        for (_, new), answer in zip(due, answers, strict=True):
            if answer:
                filed = {self._keys[s]: entry for s, entry in _by_sentence(new, answer).items()}
                fresh = {key: entry for key, entry in filed.items() if key not in self._filed}
                self._filed |= fresh
                self._claude.cache.set_many(
                    {key: entry.model_dump(exclude_defaults=True) for key, entry in fresh.items()}
                )

    def extracts(self, aliases: dict[str, str]) -> Extracts:
        found = Extracts()
        for passage in (passage for stretch in self.stretches for passage in stretch):
            entries = [self._filed.get(self._keys[sentence], _Filed()) for sentence in passage.sentences]
            if len(times := {entry.time for entry in entries}) == 1 and (time := times.pop()):
                found.asides[passage] = time
            found.claims[passage] = [c for entry in entries for c in self._stated(passage, entry, aliases)]
            found.references += _placed((each for entry in entries for each in entry.references), [passage])
            found.setups += _placed((each for entry in entries for each in entry.setups), [passage])
        return found

    def _stated(self, passage: Passage, entry: _Filed, aliases: dict[str, str]) -> Iterator[Stated]:
        for claim in entry.claims if entry.time != "dream" else ():
            if span := stretches.find(claim.quote, [passage]):
                token = first_word(span)
                yield Stated(
                    subject=subject_named(self._story, claim.subject, aliases),
                    aspect=claim.attribute,
                    value=claim.value,
                    token=token,
                    span=span,
                    stance=Stance(Mode(claim.mode)),
                    change=Change.EXPLAINED if claim.is_change else Change.UNEXPLAINED,
                    start=FIRST if claim.kind in _LASTING and not claim.is_change else token,
                    kind=claim.kind,
                    topics=terms(claim.topics, claim.attribute),
                    in_flashback=entry.time == "flashback",
                )


def _question(text: str) -> Question[Extraction]:
    return Question("extract", text, Extraction, is_hard=False)


def _content(sentence: Sentence) -> list[str]:
    """A sentence means something else when its pronouns do."""
    names = sorted({token.entity.name for token in sentence.tokens if token.entity and token.entity.is_named})
    return [sentence.passage.paragraph.speaker, repr(sentence), *names]


def _valid(stored: dict[str, Any]) -> dict[str, _Filed]:
    try:
        return {key: _Filed.model_validate(entry) for key, entry in stored.items()}
    except ValidationError:
        return {}


def _request(stretch: Stretch, new: list[Passage]) -> str:
    first = stretch.index(new[0])
    before = _context(stretch[:first]) if first else new[0].setting.passages[: new[0].index][-1:]
    tokens = [token for passage in (*before, *new) for token in passage.tokens]
    cast = {token.entity.name for token in tokens if token.entity and token.entity.is_named}
    narrators = {t.entity.name for t in tokens if t.low == "i" and not t.quoted and t.entity}
    names = "; ".join(f"{name} (“I”)" if name in narrators else name for name in sorted(cast))
    context = [tagged("context", stretches.wording(before))] if before else []
    return "\n".join([tagged("cast", names), *context, tagged("new", stretches.wording(new))])


def _context(above: Stretch) -> Stretch:
    context = above[-_CONTEXT:]
    while len(context) > 1 and stretches.size(context) > _LONGEST_CONTEXT:
        context = context[1:]
    return context


def _placed(noted: Iterable[Quoted], passages: list[Passage]) -> list[tuple[Span, Quoted]]:
    return [(span, each) for each in noted if (span := stretches.find(each.quote, passages))]


def _by_sentence(passages: list[Passage], answer: Extraction) -> dict[Sentence, _Filed]:
    """Anything whose quote is not in the text is dropped."""
    filed = {sentence: _Filed() for passage in passages for sentence in passage.sentences}
    for span, claim in _placed(answer.claims, passages):
        filed[first_word(span).sentence].claims.append(claim)
    for span, reference in _placed(answer.references, passages):
        filed[first_word(span).sentence].references.append(reference)
    for span, setup in _placed(answer.setups, passages):
        filed[first_word(span).sentence].setups.append(setup)
    for aside in answer.asides:
        for sentence in _within(aside, passages):
            filed[sentence].time = aside.time
    return filed


def _within(aside: Aside, passages: list[Passage]) -> list[Sentence]:
    if (first := stretches.find(aside.first_words, passages)) is None:
        return []
    rest = passages[passages.index(first.passage) :]
    last = (
        stretches.find(aside.last_words, rest[:1], first.start)
        or stretches.find(aside.last_words, rest[1:])
        or first
    )
    every = [sentence for passage in rest for sentence in passage.sentences]
    ends = [every.index(sentence) for span in (first, last) for sentence in stretches.sentences(span)]
    return every[min(ends) : max(ends) + 1] if ends else []
