"""Which earlier clause a retelling looks back on, and how surely the two are one occasion."""

from collections.abc import Iterator

from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.events.tellings import Telling, listed, telling, verbs_for
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import same_thread
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_FEW = 10  # a thing in no more passages than this is unlikely to have the same done to it twice
_FEWER = 5  # and the same for a verb, or for a deed that can be repeated
_MOST_TELLINGS = 3  # any more, and it is something that keeps happening
_CHAPTERS = 6  # "the parcel" so much later may be any parcel
_SURE, _LIKELY = 0.9, 0.78


@derived
def first_telling(story: Story, later: Telling) -> tuple[Telling, float] | None:
    """The first telling of the deed that `later` looks back on, and the chance that it is the same deed."""
    told = sorted(filter(_is_put_as_fact, {*_candidates(story, later)}), key=lambda each: order(each.verb))
    if not told or len(told) > _MOST_TELLINGS:
        return None
    first = told[0]
    if order(first.verb) >= order(later.verb) or first.verb.passage is later.verb.passage:
        return None
    is_another = first.marks and later.marks and first.marks.isdisjoint(later.marks)
    is_quoted_again = syntax.clause(first.verb).text == syntax.clause(later.verb).text
    if is_quoted_again:
        return None
    is_apart = not first.verb.passage.in_bible and not same_thread(story, first.verb, later.verb)
    if is_another or _is_repeat(later) or _is_another_batch(first, later) or _has_other_owner(first, later):
        return None
    chance = _chance(story, first, later) * (_LIKELY if is_apart else 1)
    return (first, chance) if chance else None


def _candidates(story: Story, later: Telling) -> Iterator[Telling]:
    verbs = verbs_for(later.deed)
    if later.about and (_count(story, later) <= _FEW or _is_final(later)):
        passages = {p for key in _keys(later) for verb in verbs for p in story.with_all(key, verb)}
        words = [word for p in passages for word in p.tokens if word.lemma in verbs]
        yield from (each for each in _tellings(words, later) if each.about == later.about)
    if later.is_decisive and story.count(later.verb.lemma) <= _FEWER:
        used = [verb for verb in verbs if story.count(verb) <= _FEWER]
        yield from (each for each in _tellings(story.words(used), later) if _may_mean(story, later, each))


def _tellings(verbs: list[Token], like: Telling) -> Iterator[Telling]:
    told = (telling(verb) for verb in verbs if verb.is_verb and verb is not like.verb)
    return (each for each in told if each and each.deed == like.deed)


def _keys(told: Telling) -> list[str | Mention]:
    if told.is_named:
        return [Mention(told.about)]
    synonyms = lexicon.data("events")["nouns"].get(told.about, "")
    return [told.about, *synonyms.split()]


def _count(story: Story, told: Telling) -> int:
    return sum(map(story.count, _keys(told)))


def _is_final(told: Telling) -> bool:
    return told.is_named and told.deed in listed("final")


def _may_mean(story: Story, later: Telling, first: Telling) -> bool:
    """Whether "it" or "the body" may stand for what another telling names."""
    if first.about == later.about:
        return bool(later.about) or first.target.low == later.target.low == "us"
    if "body" in (first.about, later.about):
        person = first if later.about == "body" else later
        return person.is_named and any(
            story.with_all(Mention(person.about), word) for word in listed("death")
        )
    if later.about or not first.about:
        return False
    near = (word for passage in story.around(later.verb.passage, before=2) for word in passage.tokens)
    return any(first.about in (word.lemma, word.entity and word.entity.name) for word in near)


def _is_put_as_fact(told: Telling) -> bool:
    stance = modes.stance(told.verb)
    return stance.is_so and not stance.hedged and not told.verb.sentence.has(listed("habitual"))


def _is_repeat(later: Telling) -> bool:
    is_fresh = any(word.low in ("a", "an", "another") for word in later.target.kids("det"))
    is_again = any(word.low in listed("repeating") for word in later.verb.children)
    return is_fresh or is_again or later.verb.sentence.has(listed("habitual"))


def _is_another_batch(first: Telling, later: Telling) -> bool:
    """ "Killed three men" and "killed five men" are one deed only if the clauses have more in common."""
    if not later.target.child("nummod") or later.target.child("det", "poss"):
        return False
    return _parties(first).isdisjoint(_parties(later))


def _parties(told: Telling) -> set[str]:
    words = (*syntax.actors(told.verb), *syntax.objects_of(told.verb), *syntax.objects_of(told.target))
    return {w.name_or_lemma for w in words if w is not told.target}


def _has_other_owner(first: Telling, later: Telling) -> bool:
    whose = (syntax.possessor(told.target) for told in (first, later))
    return len({word.entity.name for word in whose if word and word.entity}) > 1


def _chance(story: Story, first: Telling, later: Telling) -> float:
    if _is_final(later) or (later.is_decisive and first.verb.passage.in_bible):
        return _SURE
    chapters = later.verb.passage.setting.chapter - first.verb.passage.setting.chapter
    is_singled_out = later.is_named or bool(first.marks & later.marks)
    if chapters > _CHAPTERS and not is_singled_out:
        return 0.0
    if later.deed == "die" and later.is_named:
        return 0.0  # one person's death has a check of its own
    if (
        later.deed == "give"
        and lexicon.category(later.about) in ("communication", "cognition", "act")
        and is_crowded(story)
    ):
        return 0.0  # advice is given many times
    if later.is_decisive:
        return _SURE
    if is_crowded(story) and not later.is_credited:
        return 0.0  # in a long book, more than one parcel is undone
    is_rare = _count(story, later) <= _FEWER and (
        later.is_credited or story.count(later.verb.lemma) <= _FEWER
    )
    return _LIKELY if is_rare else 0.0
