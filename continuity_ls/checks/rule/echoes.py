"""Whether a clause brings all the words of a rule together again, this time as something that happens."""

from functools import partial

from continuity_ls.checks.bans.conditions import is_met
from continuity_ls.checks.bans.force import in_force, is_excused
from continuity_ls.checks.bans.sightings import Sighting
from continuity_ls.checks.rule.kinds import is_of_kind
from continuity_ls.checks.rule.presence import is_really_there
from continuity_ls.reading import clock, lexicon, modes, syntax
from continuity_ls.reading.occasions import Occasion, singular
from continuity_ls.reading.readers.limits.decrees import Decree
from continuity_ls.reading.signs import clause_words, ends_phrase, members, synonyms
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story

_listed = partial(lexicon.words, "decrees")
_LIKENESSES = lexicon.words("limits", "likenesses")


def echoes(story: Story, seen: Sighting, decree: Decree) -> float:
    """The chance that a sighting breaks a decree."""
    is_echo = (
        not (seen.cue.quoted or modes.stance(seen.cue).earlier)
        and _has_company(seen.cue, decree)
        and _is_its_subject(story, seen, decree)
        and (decree.occasion is None or _is_on(decree.occasion, seen.cue))
    )
    if not is_echo or is_excused(story, seen, decree) or not in_force(story, decree, seen.cue):
        return 0
    return is_met(story, decree, seen)


def _is_its_subject(story: Story, seen: Sighting, decree: Decree) -> bool:
    if decree.at_work:
        return seen.cue.lemma in synonyms(decree.deed.thing) and _is_at_work(seen.cue)
    if decree.deed.verb or decree.kind:
        return _binds(story, seen, decree.kind)
    return decree.deed.is_known or is_really_there(seen.cue, decree)


def _has_company(cue: Token, decree: Decree) -> bool:
    lemmas = {word.lemma for word in clause_words(cue)}
    return all(not members(word).isdisjoint(lemmas) for word in decree.company)


def _is_at_work(thing: Token) -> bool:
    verb = syntax.verb_of(thing)
    is_busy = verb.lemma == "be" and verb.word(1) in _listed("busy")
    is_used = (
        thing.is_verb
        or thing.dep in ("nsubj", "nsubjpass")
        or (thing.dep == "ROOT" and thing.child("acl") is not None)  # a subject, misparsed
        or thing.head.low in _listed("wielding")
        or (thing.dep == "dobj" and verb.lemma in _listed("using"))
    )
    is_real = ends_phrase(thing) and not thing.sentence.has(_LIKENESSES)
    return is_used and is_real and (is_busy or verb.lemma not in _listed("resting"))


def _binds(story: Story, seen: Sighting, kind: str) -> bool:
    """Whether one of that kind does it, or it is done with one."""
    if not kind:
        return True
    cue = seen.cue
    parties = [*seen.doers, *syntax.objects_of(cue, "with", "using")]
    if not cue.is_verb and cue.head.lemma not in _listed("resting"):  # "the gate swung open"
        parties += syntax.actors(cue.head)
    return any(is_of_kind(story, party, kind) for party in parties)


def _is_on(occasion: Occasion, cue: Token) -> bool:
    if occasion.hours is None:
        named = (word for word in clause_words(cue) if singular(word) in occasion.words)
        return any(
            occasion.of in ("", word.head.lemma) and word.word(-1) not in _listed("not_then")
            for word in named
        )
    sentences = cue.passage.sentences[: cue.sentence.index + 1]
    words = (word for sentence in sentences[-2:] for word in sentence.tokens if not word.quoted)
    times = [time for word in words if clock.is_cue(word.low) and (time := clock.time_at(word))]
    exact = [time for time in times if time.is_exact]
    return any(map(occasion.takes_in, (exact or times)[-1:]))
