"""What the bible and the manuscript establish, as the baseline that clips are held to."""

from dataclasses import dataclass

from canon_store import MAIN, Canon, Fact, Observation
from canon_store.sightings import Sighting, Topic
from continuity_ls.memory.gathering import noted_values, value_of
from continuity_ls.memory.values import Value
from continuity_ls.story import canon, chronology
from continuity_ls.story.headwords import entry
from continuity_ls.story.story import Story


@dataclass(frozen=True, slots=True)
class Written:
    canon: Canon
    extras: list[Fact]  # the bible's clothes and figures, which a manuscript is not checked against
    latest: dict[Topic, Fact]  # in force after the last page
    declared: dict[Topic, Observation[Sighting]]

    def with_extras(self) -> list[Fact]:
        """The facts to tell a generator, none of them twice.

        A "red scarf" says all that a "scarf colour" from the same words does.
        """
        repeated = {(fact.subject, fact.evidence[0]) for fact in self.extras}
        own = self.canon.facts()
        return [*(fact for fact in own if (fact.subject, fact.evidence[0]) not in repeated), *self.extras]


def written(story: Story, subject: str | None = None) -> Written:
    known = canon.canon(story, subject)
    claims = {(c.subject, *entry(c)): c for history in canon.fact_histories(story, subject) for c in history}
    pairs = [
        (fact, value_of(claims[fact.subject, fact.attribute, fact.value]))
        for fact in known.in_force(canon.end())
    ]
    taken = {(value.subject, value.attribute) for _, value in pairs}
    extras = {
        topic: (_fact(value), value)
        for value in _noted(story, subject)
        if (topic := (value.subject, value.attribute)) not in taken
    }
    latest, declared = {}, {}
    for fact, value in (*pairs, *extras.values()):
        topic = value.subject, value.attribute
        latest[topic] = fact
        declared[topic] = Observation(
            Sighting(*topic, value.value, value.senses), authoritative=fact.authoritative
        )
    return Written(known, [fact for fact, _ in extras.values()], latest, declared)


def _noted(story: Story, subject: str | None) -> list[Value]:
    return [
        value
        for setting in story.bible()
        for passage in setting.passages
        for value in noted_values(passage)
        if subject in (None, value.subject)
        and not value.is_implied
        and chronology.branch(story, value.token) == MAIN
    ]


def _fact(value: Value) -> Fact:
    return Fact(
        value.subject, value.attribute, value.value, (canon.evidence(value.span),), authoritative=True
    )
