"""Flashbacks that nothing labels, known by how they are told."""

import re
from collections import Counter

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.readers.time.ages import Age
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.documents import Form

_DRIFTS_BACK = re.compile(
    r"\b(?:remember(?:ed|s|ing)?|(?:mind|thoughts|memory) \w+ back|(?:took|takes|carried|carries) \w+ back"
    r"|memor(?:y|ies) (?:came|comes|rose|rises|flood\w+|took|takes))\W*$"
    r"|\b(?:mind|thoughts|memory) \w+ back to\b"
    r"|\b(?:was|is|am|I'm) (?:\w+ years old|a (?:child|boy|girl)) again\b",
    re.I,
)
_COMES_TO = re.compile(
    r"\bthe memory (?:fade|dissolve|broke|break|end|recede|slip|let)|\bback (?:to|in|into) the present\b"
    r"|\bout of (?:the|h\w+|my) (?:memory|reverie)\b",
    re.I,
)
_YOUNGER_SELF = re.compile(r"(?:YOUNG(?:ER)?|LITTLE|TEEN(?:AGE)?|CHILD) (.+)")
CHILDHOOD = 15  # years
_SAMPLE = 12  # paragraphs
_FEWEST_VERBS = 4
_SHORT_SCENE = 40  # paragraphs


@derived
def is_unmarked_flashback(story: Story, setting: Setting) -> bool:
    if setting.document.is_script:
        return _shows_a_younger_self(story, setting)
    if _shows_a_child(story, setting):
        return True
    before, after = _neighbour(story, setting, -1), _neighbour(story, setting, 1)
    if before is None or before.document.file != setting.document.file or setting.scene.opens_chapter:
        return False
    is_framed = _drifts_back(story, before) or (after is not None and _comes_to(story, after))
    tenses = [_tense(story, other) for other in (before, after) if other]
    changes_tense = _tense(story, setting) == "present" and all(tense == "past" for tense in tenses)
    return is_framed or (changes_tense and len(story.passages(setting)) < _SHORT_SCENE)


def is_an_interlude(story: Story, sentence: Sentence) -> bool:
    """Whether a paragraph of a scene told in the past opens in the present, as dreams and memories do."""
    return all(is_out_of_tense(story, each.root) for each in (sentence.passage.sentences[0], sentence))


def is_out_of_tense(story: Story, word: Token) -> bool:
    """Whether a word is narrated in the present, in a scene that is told in the past."""
    is_present = syntax.finite(syntax.verb_of(word)).tag in ("VBZ", "VBP")
    return (
        is_present
        and not (word.quoted or word.passage.in_bible)
        and _tense(story, word.passage.setting) == "past"
    )


def _neighbour(story: Story, setting: Setting, step: int) -> Setting | None:
    found = next(story.beyond(setting, step), None)
    return found if found and not found.in_bible else None


def _narration(passages: list[Passage]) -> list[Passage]:
    return [passage for passage in passages if passage.paragraph.form is Form.PROSE and passage.sentences]


@derived
def _drifts_back(story: Story, setting: Setting) -> bool:
    """Whether a scene ends as someone starts to remember."""
    return any(
        _DRIFTS_BACK.search(last.paragraph.text[last.sentences[-1].tokens[0].start :])
        and modes.stance(last.sentences[-1].root).happens
        for last in _narration(story.passages(setting))[-1:]
    )


@derived
def _comes_to(story: Story, setting: Setting) -> bool:
    """Whether a scene opens as a memory ends."""
    return any(_COMES_TO.search(first.paragraph.text) for first in _narration(story.passages(setting))[:1])


@derived
def _tense(story: Story, setting: Setting) -> str:
    """The tense of a scene's narration, or "" if it is mixed."""
    tags = Counter(
        token.tag
        for passage in _narration(story.passages(setting)[:_SAMPLE])
        for token in passage.tokens
        if not token.quoted
    )
    past, present = tags["VBD"], tags["VBZ"] + tags["VBP"]
    if past + present < _FEWEST_VERBS or min(past, present) * 3 > max(past, present):
        return ""
    return "past" if past > present else "present"


def _shows_a_child(story: Story, setting: Setting) -> bool:
    """Whether the narration gives a child's age to someone who is elsewhere twice as old."""
    passages = _narration(story.passages(setting))
    is_set_off = setting.scene is not setting.document.scenes[0] and not setting.scene.opens_chapter
    told = passages if is_set_off and len(passages) < _SHORT_SCENE else passages[:1]
    ages = (claim for passage in told for claim in passage.claims if type(claim) is Age)
    children = (age for age in ages if age.most <= CHILDHOOD and age.stance.happens)
    return any(_first_age(story, age.subject) >= 2 * age.most for age in children)


@derived
def _first_age(story: Story, subject: str) -> float:
    return next((age.least for age in story.claims(Age, subject)), 0)


def _shows_a_younger_self(story: Story, setting: Setting) -> bool:
    """Whether YOUNG NELL speaks, in a script where NELL does too."""
    cues = (_YOUNGER_SELF.fullmatch(passage.paragraph.speaker.upper()) for passage in story.passages(setting))
    names = {cue[1] for cue in cues if cue and lexicon.category(cue[1].lower()) != "person"}
    return any(_speaks(story, name) for name in sorted(names))


@derived
def _speaks(story: Story, name: str) -> bool:
    return any(
        passage.paragraph.speaker.upper() == name for passage in story.with_all(name.lower().split()[0])
    )
