"""Story time: when a word is, when a claim starts to hold, and whether it holds at another word."""

from canon_store import FIRST, LAST, MAIN, Branch, Event, Moment, Position, Timeline, Window
from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.passages import Setting, Span, order
from continuity_ls.reading.tokens import Token
from continuity_ls.story import events
from continuity_ls.story.branches import branch_of, forks
from continuity_ls.story.events import BACKSTORY, Anchor
from continuity_ls.story.opinion import Placed
from continuity_ls.story.placing import era, year_anchor
from continuity_ls.story.story import Story, derived

_SURE_ENOUGH = 0.7  # to take some words for the telling of what the bible only plans


def position(story: Story, anchor: Anchor) -> Position:
    """Good for comparing now. Do not keep it: edits shift it."""
    if not isinstance(anchor, Token):
        return anchor
    if anchor.passage.in_bible:
        return FIRST
    found = era(story, anchor.passage.setting)
    if found is None or found.latest is None:
        return (0, *order(anchor))
    # An event narrated off the main line is taken where it is read, which keeps this from looping.
    *lead, last = (0, *order(found.latest)) if isinstance(found.latest, Token) else found.latest
    return (*lead, last - 0.25, *order(anchor))


def moment(story: Story, token: Token) -> Moment:
    """When the scene's own action is at this word."""
    here, found = position(story, token), era(story, token.passage.setting)
    return Moment(min(position(story, found.earliest), here) if found else here, here, branch(story, token))


def branch(story: Story, token: Token) -> str:
    return branch_of(story, token.sentence)


def claimed_on(story: Story, claim: Claim) -> str:
    """The branch that a claim is about."""
    own = branch(story, claim.token)
    return claim.branch or own if isinstance(claim, Placed) and own == MAIN else own


def same_thread(story: Story, one: Token, other: Token) -> bool:
    """Whether reading order is story order between two words of the manuscript."""
    eras = (era(story, token.passage.setting) for token in (one, other))
    return next(eras) == next(eras) and branch(story, one) == branch(story, other)


def holds(story: Story, claim: Claim, token: Token, until: Anchor = LAST) -> bool:
    """Whether a claim is in force at a word, given what ends it.

    This goes by the scene's time. Whether the word's clause speaks of an earlier time is in its stance.
    """
    start = onset(story, claim)
    now = moment(story, token)
    if isinstance(start, Token) and same_thread(story, start, token):
        now = Moment.at(now.latest, now.branch)
    window = Window(position(story, start), position(story, until))
    own = claimed_on(story, claim)
    return window.covers(now) if own == now.branch else _forking(story).in_force(window, own, now)


def _forking(story: Story) -> Timeline:
    return Timeline(
        (), {name: Branch(name, position(story, fork.anchor)) for name, fork in forks(story).items()}
    )


def timeline(story: Story) -> Timeline:
    listed = tuple(Event(event.name, position(story, event.anchor)) for event in events.happenings(story))
    return Timeline(listed, _forking(story).branches)


def onset(story: Story, claim: Claim) -> Anchor:
    """When a claim starts to hold. LAST for what the bible only plans."""
    if isinstance(claim, Placed):
        return claim.start
    if not claim.begins:
        return FIRST
    return _bible_onset(story, claim) if claim.in_bible else claim.token


@derived
def _bible_onset(story: Story, claim: Claim) -> Anchor:
    sentence = claim.token.sentence
    text = Span.over(*sentence.tokens).text
    event = events.spoken_of(story, sentence.tokens)
    year = events.year_in(f"{claim.passage.paragraph.label} {text}")
    past = year_anchor(story, year) if year else BACKSTORY
    if events.is_before_the_story(text):
        return event.anchor if event and position(story, event.anchor) < BACKSTORY else past
    told = _narrated(story, claim)
    chapter = events.chapter_in(f"{claim.passage.paragraph.label} {text}")
    if chapter is not None and not (told and told.passage.setting.chapter == chapter):
        return events.end_of_chapter(story, chapter)
    if told:
        return told
    if past > BACKSTORY:
        return past  # the story's own years reach back before it
    if event and _is_plan(claim) and is_discursive(claim.passage) and event.passage is not claim.passage:
        return LAST  # a synopsis shares some word with many an event
    if event and event.anchor != LAST and (position(story, event.anchor) > BACKSTORY or not _is_plan(claim)):
        return event.anchor
    if event and any(position(story, later.anchor) > BACKSTORY for later in events.happenings(story)):
        return event.anchor
    if _is_plan(claim):
        return LAST
    own = branch(story, claim.token)
    return past if own == MAIN or own not in forks(story) else forks(story)[own].anchor


def _narrated(story: Story, claim: Claim) -> Token | None:
    """Where the manuscript shows a bible fact coming about."""
    for other in story.claims(type(claim), claim.subject, claim.aspect):
        shows = not other.in_bible and other.agrees(claim) and other.stance.is_so
        is_news = other.narrates and not other.stance.earlier and not other.token.quoted
        is_its_time = other.sure >= _SURE_ENOUGH if _is_plan(claim) else is_news
        if shows and is_its_time and branch(story, claim.token) in (MAIN, branch(story, other.token)):
            return other.token
    return None


def _is_plan(claim: Claim) -> bool:
    """Whether a note tells of an event in the present or the future."""
    finite = syntax.finite(syntax.verb_of(claim.token))
    return claim.narrates and (
        finite.tag == "MD" or (finite.tag in ("VBZ", "VBP") and finite.lemma != "have")
    )


def where(token: Token, seen_from: Token | None = None) -> str:
    """Where a word is, to end a message with: "in the bible", "in chapter 2", "earlier in this scene"."""
    setting = token.passage.setting
    if setting.in_bible:
        return "in the bible"
    if seen_from is not None:
        here = seen_from.passage.setting
        if (here.document.file, here.chapter) == (setting.document.file, setting.chapter):
            part = "scene" if here is setting else "script" if setting.document.is_script else "chapter"
            return f"{'earlier' if order(token) < order(seen_from) else 'later'} in this {part}"
    return f"in {_part(setting)}"


def source(token: Token, seen_from: Token) -> str:
    """Where a word is, to put before "says": "the bible", "chapter 2", "an earlier line in this scene"."""
    side, _, place = where(token, seen_from).partition("in ")
    return f"{lexicon.indefinite(side)} {side}line in {place}" if side else place


def _part(setting: Setting) -> str:
    is_numbered = setting.scene.chapter and not setting.document.is_script
    name = setting.document.title or setting.document.file.rpartition("/")[2]
    return f"chapter {setting.chapter}" if is_numbered else name


def since(story: Story, claim: Claim) -> str:
    """Since when a claim holds, in words."""
    return describe_start(story, position(story, onset(story, claim)))


def describe_start(story: Story, start: Position) -> str:
    if start in (FIRST, LAST):
        return "throughout" if start == FIRST else "once it is written"
    return f"since {describe(story, start)}"


def describe(story: Story, at: Position) -> str:
    """A position in words: a listed event, a chapter, a year."""
    if listed := [event.name for event in timeline(story).events if event.position == at]:
        return f"“{listed[-1]}”"
    if at[0] == 0:
        return _part(story.settings[int(at[1])])
    if at >= BACKSTORY:
        return "before the story opens" if at < (0,) else "after the story"
    return str(round(at[1])) if at[0] == events.dated(0)[0] and len(at) > 1 else "a flashback"
