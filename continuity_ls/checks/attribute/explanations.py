"""What the story says, between two descriptions of someone, that accounts for their differing."""

from itertools import pairwise

from canon_store import Change
from continuity_ls.checks.attribute.dimensions import dimension
from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.identity.nouns import LIVING
from continuity_ls.reading.passages import Passage, order
from continuity_ls.reading.readers.traits.describing import is_tinted
from continuity_ls.reading.readers.traits.trait import Trait
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_DISGUISES = lexicon.words("attribute", "disguise")

_COATINGS = lexicon.words("traits", "coatings")
_VAGUE = {
    **dict.fromkeys(lexicon.words("attribute", "vague"), lexicon.words("attribute", "altered")),
    **{cause: frozenset(words.split()) for cause, words in lexicon.data("attribute")["senses"].items()},
}
_LIFELONG = frozenset({"always", "life", "year"})
_SCENE_REACH = 12  # paragraphs
_AGED = frozenset({"grey", "white"})


def is_explained(story: Story, claim: Trait, canon: Trait) -> bool:
    return (
        _is_disguised(story, claim)
        or _is_disguised(story, canon)
        or _is_in_odd_light(claim)
        or _has_cause(story, claim, canon)
        or _has_aged(story, claim, canon)
    )


def _is_disguised(story: Story, claim: Trait) -> bool:
    if claim.in_bible or claim.token.sentence.has({"own", "real", "natural", "true"}):
        return False
    cues = frozenset(dimension(claim).disguises.split())
    if claim.dimension not in ("eye_colour", "height"):  # clothes and a false name do not change these
        cues |= _DISGUISES
    return any(
        _concerns(cue, claim) and (cue.lemma != "pretend" or cue.word(3) in ("a", "an", "the"))
        for passage in story.around(claim.passage, _SCENE_REACH, 2)
        for sentence in passage.sentences
        if sentence.has(cues)
        for cue in sentence.find(cues)
    )


def _is_in_odd_light(claim: Trait) -> bool:
    """Whether a colour is asserted just after something that would tint it."""
    at = claim.token.sentence.index
    nearby = claim.passage.sentences[max(at - 2, 0) : at]
    return claim.is_asserted and claim.dimension.endswith("colour") and any(map(is_tinted, nearby))


def _has_cause(story: Story, claim: Trait, canon: Trait) -> bool:
    causes = frozenset(dimension(claim).causes.split())
    nearby = story.around(claim.passage, _SCENE_REACH, 2)
    earlier = (
        passage
        for cause in sorted(causes)
        for passage in story.with_all(cause, Mention(claim.subject))
        if passage.in_bible or _is_between(story, passage, canon, claim)
    )
    return any(
        _concerns(cue, claim) and not _gives_value(cue, claim)
        for passages in (nearby, earlier)
        for passage in passages
        for sentence in passage.sentences
        for cue in sentence.find(causes)
    )


def _is_between(story: Story, passage: Passage, first: Trait, last: Trait) -> bool:
    start, here, end = (chronology.position(story, t) for t in (first.token, passage.tokens[-1], last.token))
    return start <= here <= end


def _concerns(cue: Token, claim: Trait) -> bool:
    """Whether a cue's sentence speaks of a claim's subject, or stands by it and speaks of no one else."""
    if cue.lemma in _VAGUE and not cue.sentence.has(_VAGUE[cue.lemma]):
        return False
    people = {t.entity.name for t in cue.sentence.tokens if t.entity and t.entity.kind in LIVING}
    is_beside = (
        cue.passage.setting is claim.passage.setting and abs(cue.passage.index - claim.passage.index) < 3
    )
    is_theirs = claim.subject in people or (is_beside and not people and cue.lemma not in _COATINGS)
    return is_theirs and not modes.stance(cue).negated


def _gives_value(cue: Token, claim: Trait) -> bool:
    """Whether an earlier change says what it was to, which is then the value to compare with."""
    return cue.passage is not claim.passage and any(
        isinstance(other, Trait)
        and (other.subject, other.aspect) == (claim.subject, claim.aspect)
        and other.token.sentence is cue.sentence
        and other.change is Change.EXPLAINED
        and other.stance.is_so
        for other in cue.passage.claims
    )


def _has_aged(story: Story, claim: Trait, canon: Trait) -> bool:
    if is_put_as_unchanged(claim):
        return False
    is_mutable = claim.dimension in ("hair", "hair_colour") or dimension(claim).ages
    if is_mutable and any(map(_is_of_another_age, (claim, canon))):
        return True
    if not (is_greying(claim) or dimension(claim).ages) or (
        claim.dimension == "job" and claim.token.sentence.has(_LIFELONG)
    ):
        return False
    if not canon.in_bible and not chronology.same_thread(story, claim.token, canon.token):
        return True
    return any(order(canon.token) < order(leap) < order(claim.token) for leap in _leaps(story))


def is_greying(claim: Trait) -> bool:
    return claim.dimension == "hair_colour" and bool(claim.families & _AGED)


def is_put_as_unchanged(claim: Trait) -> bool:
    """As in "grey, as it always was", "as thin as ever" and "the same one"."""
    following = [claim.token.word(step) for step in range(1, 7)]
    return "always" in following or not {("same", "one"), ("as", "ever")}.isdisjoint(pairwise(following))


def _is_of_another_age(claim: Trait) -> bool:
    """As in "twenty years younger, with a black beard" and "he had red hair then"."""
    sentence = claim.token.sentence
    thens = (word for word in sentence.find({"then"}) if word.word(-1) != "and")
    is_then = any(word.i > claim.token.i and word.word(1) in (",", ".") for word in thens)
    return is_then or any(word.word(1) in ("younger", "older") for word in sentence.find({"year"}))


@derived
def _leaps(story: Story) -> list[Token]:
    """Where the story moves on by years."""
    return [
        word
        for word in story.words({"later", "pass", "elapse"})
        if {"years", "decades", "decade"} & {word.word(-1), word.word(-2)}
        and not (word.quoted or word.passage.in_bible)
    ]
