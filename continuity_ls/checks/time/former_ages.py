"""An age at some earlier time that does not fit the present one, or another telling."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.time.ages import ages_of, is_on_the_main_line
from continuity_ls.checks.time.lapse import lapse
from continuity_ls.checks.time.wording import conflict, renumber
from continuity_ls.findings import Keep
from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.durations import YEAR, Duration
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.conditions import DEAD
from continuity_ls.reading.readers.time.ages import Age, FormerAge
from continuity_ls.reading.readers.time.timings import Milestone
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import where
from continuity_ls.story.placing import era
from continuity_ls.story.states import history
from continuity_ls.story.story import Story

_RARE = 6  # passages; a noun in no more picks out one event
_TELLING = ("artifact", "act", "event")


@each_subject(FormerAge)
def former_age_is_impossible(story: Story, claims: list[FormerAge]) -> Iterator[Conflict]:
    """An age in the past that is above the present one, or does not add up to it."""
    ages = [age for age in ages_of(story, claims[0].subject) if is_on_the_main_line(story, age)]
    for former in claims:
        if not (ages and former.stance.is_so and is_on_the_main_line(story, former)):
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
        elif (
            former.least > canon.most + passed
            and not _is_a_jest(former, canon)
            and not _may_look_ahead(former)
        ):
            message = f"{former.subject} has already been {former.value} here, but is {canon.value} {there}."
            yield conflict(
                former, canon, message, 0.85, renumber(former, former.number, canon.least, Keep.BIBLE)
            )


@each_subject(FormerAge)
def two_ages_at_one_event(story: Story, claims: list[FormerAge]) -> Iterator[Conflict]:
    told: list[FormerAge] = []
    for age in (age for age in claims if age.stance.is_so):
        canon = next((other for other in told if _is_same_event(story, age, other)), None)
        if canon is None:
            told.append(age)
        elif age.occasion and (age.least > canon.most or canon.least > age.most):
            event = age.occasion
            when = f"at {event.name}" if event.is_once else "at the time"
            yield _clash(age, canon, when, 0.92 if event.is_once else 0.8)


def _is_same_event(story: Story, age: FormerAge, other: FormerAge) -> bool:
    one, two = age.occasion, other.occasion
    if not (one and two) or age.passage is other.passage:
        return False
    if one.kind == two.kind and (one.is_once or one.word.lemma != one.kind or one.details):
        return one.may_be(two) and (one.subject == two.subject or not story.entity(one.subject))
    shared = _things_in(age) & _things_in(other)
    return not (one.is_once or two.is_once) and any(story.count(noun) <= _RARE for noun in sorted(shared))


def _things_in(age: FormerAge) -> set[str]:
    """The things and the doings that the sentence of an age names."""
    words = (word for word in age.token.sentence.tokens if word.is_noun or word.tag == "VBG")
    return {word.lemma for word in words if not word.entity and lexicon.category(word.lemma) in _TELLING}


@each_subject(FormerAge)
def age_at_death(story: Story, claims: list[FormerAge]) -> Iterator[Conflict]:
    """The age that the bible gives to the dead is their last, and so is the one in "he was sixty"."""
    name = claims[0].subject
    noted = [age for age in ages_of(story, name) if age.in_bible]
    for age in (age for age in claims if len(noted) == 1 and age.stance.is_so and not age.in_bible):
        event, canon = age.occasion, noted[0]
        is_last = (
            (event.kind, event.subject) == ("death", name) if event else _is_said_of_the_dead(story, age)
        )
        passed = lapse(story, canon.token, age.token).most / YEAR
        if is_last and (age.most <= canon.least or age.least > canon.most + passed):
            yield _clash(age, canon, "at death", 0.9 if event else 0.8)


def _is_said_of_the_dead(story: Story, age: FormerAge) -> bool:
    is_timed = age.year or age.ago or age.stance.earlier or age.token.sentence.has({"then", "time", "when"})
    is_dead = any(not claim.is_over for claim in history(story, age.subject, DEAD))
    return not is_timed and is_dead and not (age.token.speaker and age.token.speaker.name == age.subject)


def _clash(age: FormerAge, canon: Age, when: str, reliability: float) -> Conflict:
    message = f"{age.subject} is {age.value} {when} here, but {canon.value} {where(canon.token, age.token)}."
    proposals = (
        *renumber(age, age.number, canon.least, Keep.BIBLE),
        *renumber(canon, canon.number, age.least, Keep.PROSE),
    )
    return conflict(age, canon, message, reliability, proposals)


@each_subject(Age)
def age_in_a_flashback(story: Story, claims: list[Age]) -> Iterator[Conflict]:
    """An age under "Ten years earlier" that is not ten years less."""
    ages = ages_of(story, claims[0].subject)
    for age in (age for age in ages if not is_on_the_main_line(story, age)):
        years = _years_back(story, age)
        before = [a for a in ages if is_on_the_main_line(story, a) and order(a.token) < order(age.token)]
        left_off = _where_the_story_left_off(story, age) if years and before else None
        if not (years and left_off):
            continue
        canon = before[-1]
        latest = canon.most + lapse(story, canon.token, left_off).most / YEAR
        if age.most + years + 1 < canon.least or age.least + years - 1 > latest:
            there = where(canon.token, age.token)
            message = (
                f"{age.subject} is {age.value} here, {years:g} years before being {canon.value} {there}."
            )
            yield conflict(
                age, canon, message, 0.85, renumber(age, age.number, canon.least - years, Keep.BIBLE)
            )


def _years_back(story: Story, age: Age) -> float | None:
    flashback = era(story, age.passage.setting)
    count, unit, *_ = [*flashback.name.split(), ""] if flashback else ("", "")
    return numbers.parse_number(count) if unit == "years" else None


def _where_the_story_left_off(story: Story, age: Age) -> Token | None:
    earlier = story.beyond(age.passage.setting, -1)
    scene = next((setting for setting in earlier if setting.in_bible or era(story, setting) is None), None)
    return (
        next((token for passage in story.passages(scene)[::-1] for token in passage.tokens), None)
        if scene
        else None
    )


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


def _is_a_jest(former: FormerAge, canon: Age) -> bool:
    return former.token.sentence is canon.token.sentence


def _may_look_ahead(former: FormerAge) -> bool:
    """A narrator or a bible can speak of years after the story's, and anyone of "when I am forty"."""
    words = former.token.sentence.tokens
    if {"when", "until", "till", "before", "by"} & {
        word.low for word in words[: former.token.i - words[0].i]
    }:
        return not (former.token.quoted and former.token.word(-1) in ("was", "were"))
    is_past = any(word.tag == "VBD" for word in words if word.quoted == former.token.quoted)
    return former.in_bible or (is_past and not former.token.quoted and not former.stance.earlier)
