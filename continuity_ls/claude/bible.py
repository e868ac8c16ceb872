"""The bible's canon as the model built it, filed line by line so that an edit sends only its own lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from canon_store import FIRST, LAST, Change
from continuity_ls.claude import builder, stretches
from continuity_ls.claude.asking import Claude
from continuity_ls.claude.facts import Stated, subject_named, terms
from continuity_ls.claude.replies import Additions, BibleEvent, BibleFact
from continuity_ls.project.cache import digest
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Passage, Span, order
from continuity_ls.reading.tokens import Token
from continuity_ls.story import events, placing
from continuity_ls.story.branches import forks
from continuity_ls.story.events import BACKSTORY, Anchor
from continuity_ls.story.opinion import first_word
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Form


class Bible:
    def __init__(self, story: Story, claude: Claude) -> None:
        self._story, self._claude = story, claude
        prefix = builder.question([], []).key(claude.preferences)
        lines = (
            p
            for s in story.settings
            if s.in_bible
            for p in s.passages
            if p.paragraph.form is not Form.HEADING
        )
        self._keys = {line: digest(prefix, builder.wording(line)) for line in lines}
        try:
            self._filed = {
                k: Additions.model_validate(v) for k, v in claude.cache.get_many(self._keys.values()).items()
            }
        except ValidationError:
            self._filed = {}

    @property
    def unread(self) -> list[Passage]:
        return [line for line, key in self._keys.items() if key not in self._filed]

    @property
    def aliases(self) -> dict[str, str]:
        entities = [entity for _, entry in self._entries() for entity in entry.entities]
        meanings: dict[str, set[str]] = {}
        for entity in entities:
            for alias in (entity.name, *entity.aliases):
                meanings.setdefault(alias.casefold(), set()).add(entity.name)
        return {alias: names.pop() for alias, names in meanings.items() if len(names) == 1}

    async def read(self) -> None:
        known = self._known()
        await self._claude.each(
            "Reading the bible", (self._build(part, known) for part in stretches.divided(self.unread))
        )

    def facts(self, narrated: Sequence[Stated]) -> Iterator[Stated]:
        """`narrated` is what the manuscript claims, which says where a fact of the bible comes true."""
        aliases = self.aliases
        changes = [claim for claim in narrated if claim.change is Change.EXPLAINED and not claim.token.quoted]

        def told(fact: BibleFact) -> Token | None:
            subject, topics = (
                subject_named(self._story, fact.subject, aliases),
                terms(fact.topics, fact.attribute),
            )
            alike = (c for c in changes if c.subject == subject and c.kind == fact.kind and c.topics & topics)
            return next((claim.token for claim in alike), None)

        tellings = defaultdict(list)  # by event, where the facts that it starts come about
        for fact in (fact for _, entry in self._entries() for fact in entry.facts):
            if fact.holds == "from_event" and fact.start_event and (token := told(fact)):
                tellings[fact.start_event.casefold()].append(token)
        for line, entry in self._entries():
            for fact in entry.facts:
                span = stretches.find(fact.quote, [line])
                if line.paragraph.label and (span is None or not span.start):
                    # A field is quoted with its name.
                    is_quoted = span or terms(fact.quote) <= terms(line.paragraph.label, line.paragraph.text)
                    span = (
                        Span(line, -1, span.end if span else len(line.paragraph.text)) if is_quoted else None
                    )
                if span and line.sentences:
                    yield Stated(
                        subject=subject_named(self._story, fact.subject, aliases),
                        aspect=fact.attribute,
                        value=fact.value,
                        token=first_word(span),
                        span=span,
                        stance=Stance(),
                        start=self._start(fact, told(fact)),
                        end=self._end(fact.end_event, tellings[fact.end_event.casefold()]),
                        until=fact.end_event,
                        branch=self._branch(fact.branch),
                        kind=fact.kind,
                        topics=terms(fact.topics, fact.attribute),
                    )

    def _entries(self) -> list[tuple[Passage, Additions]]:
        return [(line, self._filed[key]) for line, key in self._keys.items() if key in self._filed]

    def _known(self) -> list[str]:
        story = self._story
        names = [f"entity: {entity.name}" for entity in story.cast.entities.values() if entity.in_bible]
        names += [f"event: {event.name}" for event in events.happenings(story)]
        return sorted({*names, *(f"branch: {name}" for name in forks(story))})

    async def _build(self, lines: Sequence[Passage], known: list[str]) -> None:
        added = await builder.build(self._claude, lines, known)
        filed = {
            self._keys[line]: Additions(
                **{part: [each for each in listed if each.line == number] for part, listed in added}
            )
            for number, line in enumerate(lines, 1)
        }
        self._filed |= filed
        self._claude.cache.set_many({key: entry.model_dump() for key, entry in filed.items()})

    def _start(self, fact: BibleFact, told: Token | None) -> Anchor:
        if fact.holds == "throughout":
            return FIRST
        if fact.holds == "since_backstory":
            listed = self._event(fact.start_event)
            return listed if isinstance(listed, tuple) and listed < BACKSTORY else BACKSTORY
        return told or self._event(fact.start_event) or LAST

    def _end(self, name: str, tellings: list[Token]) -> Anchor:
        """Where its successors start, since the manuscript may tell of an event without naming it."""
        chapter = event.chapter if (event := self._listed(name)) else None
        fitting = (token for token in tellings if chapter in (None, token.passage.setting.chapter))
        return min(fitting, key=order, default=None) or self._event(name) or LAST

    def _listed(self, name: str) -> BibleEvent | None:
        listed = (event for _, entry in self._entries() for event in entry.events)
        return next((event for event in listed if event.name.casefold() == name.casefold()), None)

    def _event(self, name: str) -> Anchor | None:
        """By the chapter that the bible gives, else as a marker would find it."""
        if not name:
            return None
        event = self._listed(name)
        if event and event.chapter is not None:
            return events.end_of_chapter(self._story, event.chapter)
        found = placing.find_event(self._story, name)
        if event and event.is_backstory:
            return found if isinstance(found, tuple) and found < BACKSTORY else BACKSTORY
        # An event that is not backstory and is nowhere narrated has not happened yet.
        return None if isinstance(found, tuple) and found <= BACKSTORY else found

    def _branch(self, name: str) -> str:
        """The model's name for a branch, unless the fact's own words already put it on one."""
        known = forks(self._story)
        return next((own for own in known if terms(own) & terms(name)), name.casefold()) if name else ""
