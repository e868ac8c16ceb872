"""Someone speaks of a secret before they have learnt it."""

from collections.abc import Iterator, Sequence

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.knowledge.traces import HALF, Trace, follows, is_present, spelt_out, traces
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import modes, numbers
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.passages import Passage, Span, order
from continuity_ls.reading.readers.secrets.ignorance import EVERYONE, Allusion, Ignorance
from continuity_ls.reading.signs import ends_phrase
from continuity_ls.story import chronology, events
from continuity_ls.story.story import Story, derived

_SOON = 40  # paragraphs after which someone may well have been told off the page


def knows_too_soon(story: Story, secrets: Sequence[Ignorance]) -> Iterator[Conflict]:
    for secret in secrets:
        if conflict := _first_slip(story, secret):
            yield conflict


each_subject(Ignorance)(knows_too_soon)
each_subject(Allusion)(knows_too_soon)


@derived
def _first_slip(story: Story, claim: Ignorance) -> Conflict | None:
    if not (claim.in_bible or _is_standing(claim)) or _is_a_blurb(claim):
        return None
    secret = spelt_out(story, claim)
    later = [
        t for t in traces(story, secret) if not t.passage.in_bible and order(t.first) > order(secret.token)
    ]
    for at, trace in enumerate(later):
        name = trace.knower() or _likely_speaker(story, secret, trace)
        if (
            name
            and _is_still_secret(story, secret, trace)
            and _is_kept_from(secret, name)
            and _gives_away(trace, name, secret)
        ):
            is_placed = _last_chapter(secret) is not None
            if not is_placed and any(_may_tell(story, earlier, name) for earlier in later[:at]):
                return None
            return _conflict(secret, trace, name, 0.9 if is_placed or trace.has("all_along") else 0.78)
    return None


def _is_a_blurb(secret: Ignorance) -> bool:
    """A synopsis says what someone did not know at the start, and goes on to their finding out."""
    return is_discursive(secret.passage) and not secret.until and secret.token.tag == "VBD"


def _likely_speaker(story: Story, secret: Ignorance, trace: Trace) -> str:
    """Who says "I know…" with no name put to it: the one it was kept from, if they were just in view."""
    is_boast = trace.first.quoted and trace.is_avowed
    return secret.subject if is_boast and is_present(story, secret.subject, trace.passage) else ""


def _is_standing(secret: Ignorance) -> bool:
    """Whether prose tells of a secret that is being kept, rather than of a surprise just had."""
    is_own = secret.token.speaker is not None and secret.token.speaker.name == secret.subject
    is_over = bool(secret.until) and any(word.tag == "VBD" for word in secret.token.sentence.tokens)
    return bool(secret.gist) and not (is_own or secret.is_news or is_over)


def _last_chapter(secret: Ignorance) -> int | None:
    chapter = events.chapter_in(Span.over(*secret.until).text) if secret.until else None
    return None if chapter is None else chapter - 1


def _is_still_secret(story: Story, secret: Ignorance, trace: Trace) -> bool:
    setting = trace.passage.setting
    if not secret.in_bible:
        is_passing = secret.is_plain or not (secret.token.quoted or secret.subject == EVERYONE)
        is_at_once = is_passing and setting is secret.passage.setting
        is_soon = _is_soon(story, secret.passage, trace.passage)
        return is_soon and not is_at_once and follows(story, secret.token, trace.first)
    if (last := _last_chapter(secret)) is not None:
        return setting.chapter <= last
    if secret.until and (year := events.year_in(Span.over(*secret.until).text)):
        return (events.year_in(story.headings(setting)) or year) < year
    return True


def _is_soon(story: Story, first: Passage, later: Passage) -> bool:
    distance = later.index - first.index
    for setting in story.between(first.setting, later.setting):
        length = len(story.passages(setting))  # asked of the last too, whose edits move `later`
        distance += length if setting is not later.setting else 0
        if distance > _SOON:
            return False
    return True


def _is_kept_from(secret: Ignorance, name: str) -> bool:
    if secret.subject != EVERYONE:
        return name == secret.subject
    # Where it is not clear who keeps a secret, anyone in its paragraph may.
    words = secret.token.sentence.tokens if secret.knowers else secret.passage.tokens
    party = {word.entity.name for word in words if word.entity and word.word(-1) != "even"}
    speaker = secret.token.speaker
    return name not in secret.knowers | party and not (speaker and speaker.name == name)


def _gives_away(trace: Trace, name: str, secret: Ignorance) -> bool:
    """Whether the words take the secret for granted, rather than deny it, guess at it or just learn it."""
    word, stance = trace.first, modes.stance(trace.first)
    is_order = stance.supposed and not (stance.modal or word.sentence.has({"?"})) and len(trace.words) == 1
    if is_order or stance.negated or stance.hedged or not stance.given.trust:
        return False
    if secret.question and not secret.in_bible:  # an open question may be answered at any moment
        return trace.is_telling and trace.is_avowed and trace.has("all_along")
    if trace.is_avowed:
        return trace.is_telling or (trace.share >= HALF and any(map(ends_phrase, trace.words)))
    is_answer = word.dep in ("attr", "nsubj") and word.head.lemma == "be" and not stance.supposed
    return trace.is_telling and (is_answer or not secret.question) and not trace.shows_learning(name)


def _may_tell(story: Story, trace: Trace, name: str) -> bool:
    is_passed_on = trace.first.quoted or trace.has("learning")
    return trace.share >= HALF and is_passed_on and is_present(story, name, trace.passage)


def _conflict(secret: Ignorance, trace: Trace, name: str, reliability: float) -> Conflict:
    return Conflict(
        code=Code.KNOWLEDGE,
        message=f"{name} already knows of “{trace.span.text}” here, "
        f"but {chronology.source(secret.token, trace.first)} says “{secret.span.text}”.",
        at=trace.span,
        evidence=(secret.span,),
        confidence=reliability * secret.weight,
        subject=name,
        point=f"knows too soon of {' '.join(sorted(secret.gist))}",
        against=secret,
        proposals=_learnt_here(secret, trace),
    )


def _learnt_here(secret: Ignorance, trace: Trace) -> tuple[Proposal, ...]:
    """Move the note's "until chapter 4" up to this chapter."""
    number = next((word for word in secret.until if numbers.is_number(word.low)), None)
    if number is None or _last_chapter(secret) is None:
        return ()
    chapter = numbers.spell(trace.passage.setting.chapter, number.text)
    return (restate(secret, Span.over(number), chapter, Keep.PROSE),)
