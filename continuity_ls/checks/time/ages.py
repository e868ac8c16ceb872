"""An age that differs from an earlier one by more or less than the time that has passed."""

import re
from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_history, each_subject
from continuity_ls.checks.time.lapse import Lapse, lapse
from continuity_ls.checks.time.wording import HINT, conflict, renumber
from continuity_ls.findings import Keep
from continuity_ls.reading.durations import YEAR, Duration
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.time.age_gaps import AgeGap
from continuity_ls.reading.readers.time.ages import Age, Answer, FormerAge
from continuity_ls.reading.readers.time.timings import Milestone
from continuity_ls.story.chronology import branch, same_thread, where
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story, derived

_ASKS_AGE = re.compile(r"\bhow old (?:are|would|might) you\b|\byour age\b[^.]*\?|(?:^|“)age\?", re.I)
_REMINISCENCE = 0.6  # an age told in the past tense, at less than this share of another, is likely a memory
_GUESS = 0.7  # likewise, for what is said of someone else in jest or ignorance
_LIFETIME = 110  # years
_NEARBY = 5000  # words, within which "the house" or "the boy" is still the same one


@derived
def ages_of(story: Story, subject: str) -> list[Age]:
    """Each age that someone is said to be at the time, in reading order."""
    answers = [answer for answer in story.claims(Answer, subject) if _was_asked(story, answer)]
    found = [age for age in (*story.claims(Age, subject), *answers) if age.stance.is_so]
    return sorted(found, key=lambda age: order(age.token))


def _was_asked(story: Story, answer: Age) -> bool:
    before = story.around(answer.passage, before=1)[:-1]
    return any(_ASKS_AGE.search(passage.paragraph.text) for passage in before)


@each_subject(Age)
def age_changes(story: Story, claims: list[Age]) -> Iterator[Conflict]:
    ages = ages_of(story, claims[0].subject)
    noted = [age for age in ages if age.in_bible]
    # A bible that gives several ages, or a range, has allowed for growing older.
    foreseen = [*noted[1:], *(age for age in noted if age.number and age.most - age.least > 1)]
    accepted: list[Age] = []
    for age in (age for age in ages if not age.in_bible):
        earlier = [other for other in reversed(accepted) if same_thread(story, other.token, age.token)][:1]
        rivals = earlier or (noted if era(story, age.passage.setting) is None else [])
        rivals = [other for other in rivals if branch(story, other.token) == branch(story, age.token)]
        if (
            not rivals
            or _exposes_a_lie(age, rivals[0])
            or any(_follows(story, other, age) for other in (*rivals, *foreseen))
        ):
            accepted += [age] if age.sure >= HINT else []
        else:
            canon = next((other for other in noted if other.value == rivals[0].value), rivals[0])
            found = _clash(story, age, canon)
            yield found
            accepted += [age] if found.confidence <= HINT and age.is_reached else []


def _exposes_a_lie(age: Age, said: Age) -> bool:
    """Whether the narration gives the true age right after someone has given another."""
    is_next = said.passage.setting is age.passage.setting and age.passage.index - said.passage.index < 2
    return said.token.quoted and not age.token.quoted and is_next


def _follows(story: Story, earlier: Age, age: Age) -> bool:
    since = lapse(story, earlier.token, age.token)
    return (
        earlier.least + since.least / YEAR < age.most and age.least < earlier.most + since.most / YEAR + 0.01
    )


def _clash(story: Story, age: Age, canon: Age) -> Conflict:
    since = lapse(story, canon.token, age.token)
    years = round(since.least / YEAR)
    passed = ", and more time than that has passed" if years and age.least >= canon.least else ""
    return conflict(
        age,
        canon,
        f"{age.subject} is {age.value} here, but {canon.value} {where(canon.token, age.token)}{passed}.",
        _reliability(story, age, canon, since),
        (
            *renumber(age, age.number, _middle(canon) + years, Keep.BIBLE),
            *renumber(canon, canon.number, _middle(age) - years, Keep.PROSE),
        ),
    )


def _middle(age: Age) -> int:
    return int((age.least + age.most) / 2)


def _reliability(story: Story, age: Age, canon: Age, since: Lapse) -> float:
    younger, older = sorted((age, canon), key=lambda each: each.least)
    is_far_off = younger.most <= older.least * _REMINISCENCE and older.least < _LIFETIME
    is_wild_guess = _is_said_of_another(age) and younger.most <= older.least * _GUESS
    if is_wild_guess or (is_far_off and (_is_told_in_the_past(younger) or age.is_description)):
        return HINT
    is_leap = age.is_reached and age is older and not (canon.in_bible or age.token.quoted)
    entity = story.entity(age.subject)
    if is_leap or (not (entity and entity.is_named) and since.words > _NEARBY and "'s " not in age.subject):
        return HINT
    return 0.95 if since.words < _NEARBY or age is younger else 0.8


def _is_said_of_another(age: Age) -> bool:
    speaker = age.token.speaker
    return age.token.quoted and not (speaker and speaker.name == age.subject)


def _is_told_in_the_past(age: Age) -> bool:
    return not (age.in_bible or age.token.quoted) and any(
        word.tag == "VBD" for word in age.token.sentence.tokens
    )


@each_subject(FormerAge)
def former_age_is_impossible(story: Story, claims: list[FormerAge]) -> Iterator[Conflict]:
    """An age in the past that is above the present one, or does not add up to it."""
    ages = [age for age in ages_of(story, claims[0].subject) if _is_on_the_main_line(story, age)]
    for former in claims:
        if not (ages and former.stance.is_so and _is_on_the_main_line(story, former)):
            continue
        before = [age for age in ages if order(age.token) < order(former.token)]
        canon = before[-1] if before else ages[0]
        passed = lapse(story, canon.token, former.token).most / YEAR if before else 0
        there = where(canon.token, former.token)
        if ago := _how_long_ago(story, former):
            least, most = former.least + ago.least / YEAR, former.most + ago.most / YEAR
            if before and (most + 1 + passed < canon.least or least > canon.most + 1 + passed):
                now = round(former.least + ago.minutes / YEAR)
                said = f"{former.subject} was {former.value} {ago.span.text} ago here, and so is about {now}"
                yield conflict(former, canon, f"{said}, but is {canon.value} {there}.", 0.88)
        elif former.least > canon.most + passed and not _may_look_ahead(former):
            message = f"{former.subject} has already been {former.value} here, but is {canon.value} {there}."
            yield conflict(
                former, canon, message, 0.85, renumber(former, former.number, canon.least, Keep.BIBLE)
            )


@each_history(AgeGap)
def age_gap_changes(story: Story, history: list[AgeGap]) -> Iterator[Conflict]:
    gaps = [gap for gap in history if gap.stance.is_so]
    for gap in gaps:
        said = f"{gap.subject} is {gap.value} than {gap.other} here"
        if abs(gap.years - gaps[0].years) > 1:
            message = f"{said}, but {gaps[0].value} {where(gaps[0].token, gap.token)}."
            proposals = renumber(gap, gap.number, abs(gaps[0].years), Keep.BIBLE)
            yield conflict(gap, gaps[0], message, 0.92, proposals)
        elif ages := _ages_together(story, gap):
            one, other = ages
            if not one.least - other.most - 1 < gap.years < one.most - other.least + 1:
                message = f"{said}, but they are {one.value} and {other.value} {where(one.token, gap.token)}."
                proposals = renumber(gap, gap.number, abs(_middle(one) - _middle(other)), Keep.BIBLE)
                yield conflict(gap, one, message, 0.9, proposals, [other])


def _ages_together(story: Story, gap: AgeGap) -> tuple[Age, Age] | None:
    """The first age given for each of the two, if both are given at about one time."""
    firsts = [age for name in (gap.subject, gap.other) for age in ages_of(story, name)[:1]]
    if len(firsts) < 2 or not all(_is_on_the_main_line(story, age) for age in firsts):
        return None
    earlier, later = sorted((age.token for age in firsts), key=order)
    return (firsts[0], firsts[1]) if lapse(story, earlier, later).most < YEAR else None


@each_subject(FormerAge)
def two_ages_at_one_event(story: Story, claims: list[FormerAge]) -> Iterator[Conflict]:
    first: dict[tuple[str, str, frozenset[str]], FormerAge] = {}
    for age in claims:
        if (event := age.occasion) and age.stance.is_so and (event.is_once or event.details):
            canon = first.setdefault(
                (event.subject, event.kind, frozenset() if event.is_once else event.details), age
            )
            if age.least > canon.most or canon.least > age.most:
                there = where(canon.token, age.token)
                message = f"{age.subject} is {age.value} at {event.name} here, but {canon.value} {there}."
                proposals = (
                    *renumber(age, age.number, canon.least, Keep.BIBLE),
                    *renumber(canon, canon.number, age.least, Keep.PROSE),
                )
                yield conflict(age, canon, message, 0.92 if event.is_once else 0.75, proposals)


def _how_long_ago(story: Story, former: FormerAge) -> Duration | None:
    event = former.occasion
    if (
        former.ago
        or event is None
        or not event.is_once
        or (event.kind, event.subject) == ("death", former.subject)
    ):
        return former.ago
    timings = story.claims(Milestone, event.subject, f"time of {event.kind}")
    return next((t.since for t in timings if t.since and t.stance.is_so and t.occasion.may_be(event)), None)


def _is_on_the_main_line(story: Story, age: Age) -> bool:
    return age.in_bible or era(story, age.passage.setting) is None


def _may_look_ahead(former: FormerAge) -> bool:
    """A narrator or a bible can speak of years after the story's, and anyone of "when I am forty"."""
    words = former.token.sentence.tokens
    if {"when", "until", "till", "before", "by"} & {
        word.low for word in words[: former.token.i - words[0].i]
    }:
        return not (former.token.quoted and former.token.word(-1) in ("was", "were"))
    is_past = any(word.tag == "VBD" for word in words if word.quoted == former.token.quoted)
    return former.in_bible or (is_past and not former.token.quoted and not former.stance.earlier)
