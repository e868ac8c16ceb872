"""An age that differs from an earlier one by more or less than the time that has passed."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.time.lapse import NEARBY, Lapse, lapse
from continuity_ls.checks.time.loose_ages import attributed
from continuity_ls.checks.time.wording import HINT, conflict, renumber
from continuity_ls.findings import Keep
from continuity_ls.reading.durations import YEAR
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.time.ages import Age
from continuity_ls.story.chronology import branch, same_thread, where
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story, derived
from continuity_ls.story.unmarked import is_out_of_tense

_SURE = 0.8
_REMINISCENCE = 0.6  # a narrated age, at less than this share of another, is likely a memory
_GUESS = 0.7  # likewise, for what is said of someone else in jest or ignorance
_HYPERBOLE = 0.5  # likewise, for a figure of speech
_DECADE, _GENERATION, _CENTURY, _LIFETIME = 10, 25, 100, 110  # years


@derived
def ages_of(story: Story, subject: str) -> list[Age]:
    """Each age that someone is said to be at the time, in reading order."""
    loose = [
        replace(age, subject=name, sure=sure) for age, name, sure in attributed(story) if name == subject
    ]
    found = [age for age in (*story.claims(Age, subject), *loose) if age.stance.is_so]
    return sorted(found, key=lambda age: order(age.token))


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
            or _exposes_a_lie(story, age, rivals[0])
            or any(_follows(story, other, age) for other in (*rivals, *foreseen))
        ):
            accepted += [age] if age.sure >= HINT else []
        else:
            canon = next((other for other in noted if other.value == rivals[0].value), rivals[0])
            found = _clash(story, age, canon)
            yield found
            accepted += [age] if found.confidence <= HINT and age.is_reached else []


def _exposes_a_lie(story: Story, age: Age, said: Age) -> bool:
    """Whether the narration gives the true age right after someone has given another."""
    return said.token.quoted and not age.token.quoted and said.passage in story.around(age.passage, before=1)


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
            *renumber(age, age.number, middle(canon) + years, Keep.BIBLE),
            *renumber(canon, canon.number, middle(age) - years, Keep.PROSE),
        ),
    )


def middle(age: Age) -> int:
    return int((age.least + age.most) / 2)


def _reliability(story: Story, age: Age, canon: Age, since: Lapse) -> float:
    younger, older = sorted((age, canon), key=lambda each: each.least)
    is_looking_back = age.least - canon.most > _DECADE and is_out_of_tense(story, age.token)
    if is_looking_back or (canon.least < _LIFETIME and _is_too_far_for_a_slip(age, younger, older)):
        return HINT
    is_at_the_opening = canon.in_bible and age.passage.setting.chapter <= 2
    is_leap = age.is_reached and age is older and not (is_at_the_opening or age.token.quoted)
    is_leap |= age is older and since.words > NEARBY and bool(_growing_older(story) - {age.subject})
    entity = story.entity(age.subject)
    if is_leap or (not (entity and entity.is_named) and since.words > NEARBY and "'s " not in age.subject):
        return HINT
    return 0.95 if since.words < NEARBY or age is younger else 0.8


@derived
def _growing_older(story: Story) -> set[str]:
    """Those whose ages rise through the book, which shows that years go by in it unremarked."""
    firsts: dict[str, Age] = {}
    found = set()
    for age in story.claims(Age):
        if age.stance.is_so and age.sure >= _SURE and story.entity(age.subject) and not age.in_bible:
            first = firsts.setdefault(age.subject, age)
            if (
                first.most < age.least < first.most + _DECADE
                and first.passage.setting is not age.passage.setting
            ):
                found.add(age.subject)
    return found


def _is_too_far_for_a_slip(age: Age, younger: Age, older: Age) -> bool:
    """Whether the gap suggests a memory, a guess or a figure of speech."""
    share, years = younger.most / max(older.least, 1), older.least - younger.most
    is_narrated = not (younger.in_bible or younger.token.quoted)
    is_banter = age.token.quoted and younger.passage.setting is older.passage.setting
    return (
        (share < _HYPERBOLE and years > _GENERATION)
        or (share <= _REMINISCENCE and (is_narrated or age.is_description))
        or (share <= _GUESS and (_is_said_of_another(younger) or _is_said_of_another(older) or is_banter))
        or (middle(age) == _CENTURY and years > 0)
    )


def _is_said_of_another(age: Age) -> bool:
    speaker = age.token.speaker
    return age.token.quoted and not (speaker and speaker.name == age.subject)


def is_on_the_main_line(story: Story, age: Age) -> bool:
    return age.in_bible or era(story, age.passage.setting) is None
