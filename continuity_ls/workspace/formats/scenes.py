"""Gathering what a format's reader finds into scenes, and doing so again for only what an edit touched."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from continuity_ls.workspace.documents import Block, Form, Marker, Paragraph, Problem, Scene
from continuity_ls.workspace.formats.scanning import Line
from continuity_ls.workspace.limits import LONGEST_PARAGRAPH

_NOT_BODY = (Form.HEADING, Form.SLUG)
_STRIDE = 1 << 16


@dataclass(frozen=True, slots=True)
class Turn:
    """A heading, break, slugline or marker. A reader must be able to begin afresh at `at`."""

    at: int
    markers: tuple[Marker, ...] = ()
    chapter: tuple[str, int | None] | None = None  # the heading and number of the chapter that it opens
    is_slug: bool = False


Piece = Block | Turn | Problem  # with offsets in the whole text
Reader = Callable[[str, int], Iterable[Piece]]  # a text, and where to begin


@dataclass(frozen=True, slots=True)
class Body:
    text: str
    scenes: tuple[Scene, ...] = ()
    starts: tuple[int, ...] = ()
    problems: tuple[Problem, ...] = ()  # not yet given their file's name


def asides(line: Line, at: int) -> Iterator[Piece]:
    """What a line's comments amount to, in the paragraph that begins at `at`."""
    if line.markers:
        yield Turn(at, line.markers)
    if line.unclosed is not None:
        message = "This comment or code block is never closed, so what follows it is read as text."
        yield Problem("", message, line.unclosed, line.unclosed + 2)


def read_body(reader: Reader, text: str, start: int, old: Body | None) -> Body:
    """Every scene from `start` on. One that equals a scene of `old` is that same object."""
    old = old or Body(text)
    return _splice(old, 0, list(_gather(reader(text, start), _Draft(start))), text, len(old.scenes))


def reread_body(reader: Reader, text: str, start: int, old: Body) -> Body:
    """What `read_body` would give, keeping the scenes of `old` that the edit cannot have changed."""
    first_change, last_change = _changed_stretch(old.text, text)
    growth = len(text) - len(old.text)
    first = _first_to_reread(old, first_change)
    opening = _Draft(start)
    if first:
        before, begin = old.scenes[first - 1], old.starts[first]
        inherited = [marker for marker in _moved(old.scenes[first].markers, begin) if marker.start < begin]
        opening = _Draft(begin, before.heading, before.chapter, markers=inherited)
    drafts = []
    for draft in _gather(reader(text, opening.start), opening):
        drafts.append(draft)
        if draft.end is not None and draft.end > last_change:
            last = bisect_right(old.starts, draft.end - growth) - 2
            is_in_step = last >= 0 and old.starts[last + 1] == draft.end - growth
            if is_in_step and draft.leaves(old.scenes[last], old.starts[last] + growth):
                return _splice(old, first, drafts, text, last + 1)
    return _splice(old, first, drafts, text, len(old.scenes))


@dataclass(slots=True)
class _Draft:
    """A scene being gathered."""

    start: int
    heading: str = ""
    chapter: int | None = None
    opens_chapter: bool = False
    blocks: list[Block] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    has_body: bool = False
    has_slug: bool = False
    end: int | None = None

    def add(self, block: Block) -> None:
        paragraph = block.paragraph
        if len(paragraph.text) > LONGEST_PARAGRAPH:
            message = f"This paragraph is longer than {LONGEST_PARAGRAPH:,} characters, and was not checked."
            self.problems.append(Problem("", message, block.start, block.start + 1, unchecked=True))
        elif paragraph.text:
            label_start = None if block.label_start is None else block.label_start - self.start
            self.blocks.append(
                Block(paragraph, block.start - self.start, block.shifts, label_start, block.tails)
            )
            self.has_body |= paragraph.form not in _NOT_BODY

    def is_ended_by(self, turn: Turn) -> bool:
        return turn.at > self.start and (self.has_body or (self.has_slug and turn.is_slug))

    def take(self, turn: Turn) -> None:
        keys = {marker.key for marker in turn.markers}
        self.markers = [marker for marker in self.markers if marker.key not in keys] + list(turn.markers)
        self.has_slug |= turn.is_slug
        if turn.chapter and (turn.chapter[1] is not None or not self.opens_chapter or self.chapter is None):
            (self.heading, self.chapter), self.opens_chapter = turn.chapter, True

    def leaves(self, scene: Scene, start: int) -> bool:
        """Whether whatever follows is read after this just as it would be after `scene`."""
        state = scene.heading, scene.chapter, _moved(scene.markers, start)
        return state == (self.heading, self.chapter, tuple(self.markers))

    def scene(self) -> Scene:
        markers = _moved(self.markers, -self.start)
        return Scene(tuple(self.blocks), markers, self.heading, self.chapter, self.opens_chapter)


def _moved(markers: Iterable[Marker], by: int) -> tuple[Marker, ...]:
    return tuple(replace(marker, start=marker.start + by, end=marker.end + by) for marker in markers)


def _gather(pieces: Iterable[Piece], draft: _Draft) -> Iterator[_Draft]:
    for piece in pieces:
        if isinstance(piece, Block):
            draft.add(piece)
        elif isinstance(piece, Problem):
            draft.problems.append(piece)
        else:
            if draft.is_ended_by(piece):
                draft.end = piece.at
                yield draft
                # A marker holds to the next break, so it outlasts a later marker of another kind.
                kept = draft.markers if piece.markers else []
                draft = _Draft(piece.at, draft.heading, draft.chapter, markers=list(kept))
            draft.take(piece)
    yield draft


def _splice(old: Body, first: int, drafts: list[_Draft], text: str, resume: int) -> Body:
    """`old`, with `drafts` in place of its scenes from `first` up to `resume`."""
    growth = len(text) - len(old.text)
    replaced = {scene.blocks[-1].paragraph: scene for scene in old.scenes[first:resume]}
    scenes = [_same_or_new(draft.scene(), replaced) for draft in drafts if draft.blocks]
    starts = [draft.start for draft in drafts if draft.blocks]
    resumed_at = old.starts[resume] if resume < len(old.starts) else len(old.text) + 1
    problems = {problem for draft in drafts for problem in draft.problems}
    problems |= {
        replace(p, start=p.start + growth, end=p.end + growth) for p in old.problems if p.start >= resumed_at
    }
    return Body(
        text,
        (*old.scenes[:first], *scenes, *old.scenes[resume:]),
        (*old.starts[:first], *starts, *[start + growth for start in old.starts[resume:]]),
        tuple(sorted(problems, key=lambda problem: (problem.start, problem.message))),
    )


def _same_or_new(scene: Scene, known: dict[Paragraph, Scene]) -> Scene:
    old = known.get(scene.blocks[-1].paragraph)
    return old if old is not None and old == scene else scene


def _first_to_reread(old: Body, change: int) -> int:
    change = min([change, *(problem.start for problem in old.problems)])  # the edit may close a comment
    first = bisect_right(old.starts, change) - 1
    if first <= 0:
        return 0
    body = [block for block in old.scenes[first].blocks if block.paragraph.form not in _NOT_BODY]
    is_deep_within = len(body) > 3 and change > old.starts[first] + body[3].start
    return first if is_deep_within else first - 1  # else the edit may undo the turn that began its scene


def _changed_stretch(old: str, new: str) -> tuple[int, int]:
    """The start and end in `new` outside which it equals `old`."""
    shorter = min(len(old), len(new))
    head = _matching(shorter, lambda a, b: old[a:b] == new[a:b])
    tail = _matching(
        shorter - head, lambda a, b: old[len(old) - b : len(old) - a] == new[len(new) - b : len(new) - a]
    )
    return head, len(new) - tail


def _matching(limit: int, agree: Callable[[int, int], bool]) -> int:
    length, stride = 0, _STRIDE
    while stride:
        if length + stride <= limit and agree(length, length + stride):
            length += stride
        else:
            stride //= 2
    return length
