"""Two people who have never met, and yet have."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import is_vocative, namings_in
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.people.acquaintance import Strangers
from continuity_ls.reading.readers.people.castings import casting
from continuity_ls.reading.readers.people.roles import role_at
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story import chronology
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_MEETING, _KNOWING, _SINCE = (lexicon.words("acquaintance", name) for name in ("meeting", "knowing", "since"))
_SURE = 0.85
_SOON = 2  # chapters, after which the two may have had time to become old friends


@each_subject(Strangers)
def strangers_have_met(story: Story, claims: list[Strangers]) -> Iterator[Conflict]:
    for claim in claims:
        one, other = Mention(claim.subject), Mention(claim.value)
        for passage in (
            *story.with_all(one, other),
            *story.with_all(one, "we"),
            *story.with_all(other, "we"),
        ):
            cues = (cue for sentence in passage.sentences for cue in _shared(claim, sentence))
            if cue := next((cue for cue in cues if _contradicts(story, claim, cue)), None):
                yield _conflict(claim, cue)
                break
        else:
            if hail := _hailing(story, claim):
                yield _conflict(claim, hail)


def _shared(claim: Strangers, sentence: Sentence) -> list[Token]:
    """The words of a sentence for something that the two do together."""
    cues = sentence.find(_MEETING | _KNOWING) if sentence is not claim.token.sentence else []
    joint = (cue for cue in cues if modes.stance(cue).is_so and _joins(claim, syntax.verb_of(cue)))
    return [*joint, *(cue for cue in cues if _is_their_tie(claim, cue))]


def _is_their_tie(claim: Strangers, word: Token) -> bool:
    """As in "my friend Teo"."""
    role = role_at(word) if word.is_noun and word.lemma in _KNOWING else None
    found = casting(role) if role else None
    if found is None or found.owner is None or not found.stance.is_so or found.owner.sure < _SURE:
        return False
    return {found.holder.name, found.owner.name} == {claim.subject, claim.value}


def _hailing(story: Story, claim: Strangers) -> Token | None:
    """Where one has twice called the other by name, in an earlier chapter."""
    chapter, both = claim.passage.setting.chapter, {claim.subject, claim.value}
    if claim.in_bible or (claim.stance.earlier and not claim.is_meeting):
        return None
    names = (
        naming
        for passage in story.with_all(Mention(claim.subject), Mention(claim.value))
        if 0 < passage.setting.chapter < chapter
        for naming in namings_in(passage)
        if (who := naming.head.entity)
        and (speaker := naming.head.speaker)
        and {who.name, speaker.name} == both
    )
    hails = [name.head for name in names if is_vocative(name.tokens[0], name.tokens[-1])]
    return hails[0] if len(hails) > 1 and chronology.same_thread(story, hails[0], claim.token) else None


def _joins(claim: Strangers, verb: Token) -> bool:
    doer = syntax.subject(verb)
    if doer is None:
        return False
    if doer.low in ("they", "we"):
        return _those_meant(doer) == {claim.subject, claim.value}
    objects = verb.kids("dobj", "dative", "attr")
    joined = [noun for word in (verb, *objects) for noun in syntax.objects_of(word, "with", "to")]
    hands = [owner for noun in objects if noun.lemma == "hand" for owner in noun.kids("poss")]
    words = (*syntax.conjuncts(doer), *objects, *joined, *hands)
    return {claim.subject, claim.value} <= {
        word.entity.name for word in words if word.entity and word.sure > 0.6
    }


def _those_meant(pronoun: Token) -> set[str]:
    """Whom a "they" or "we" takes in: those of its sentence, or else of its paragraph."""
    for tokens in (pronoun.sentence.tokens, pronoun.passage.tokens[: pronoun.i]):
        entities = [token.entity for token in tokens] + [pronoun.speaker] * (pronoun.low == "we")
        people = {each.name for each in entities if each and each.is_named and each.kind is Kind.PERSON}
        if len(people) > 1:
            return people
    return set()


def _contradicts(story: Story, claim: Strangers, cue: Token) -> bool:
    stance, setting = modes.stance(cue), claim.passage.setting
    if order(cue) < order(claim.token) and _is_their_tie(claim, cue):
        return cue.passage.in_bible or chronology.same_thread(story, cue, claim.token)
    is_past = (
        stance.earlier
        or stance.long_ago
        or cue.sentence.has({"ago", "last", "since", "previous"})
        or (cue.quoted and syntax.verb_of(cue).tag == "VBD")
        or cue.lemma in _KNOWING
    )
    # "Had met him a dozen times" is no meeting that the story has just shown.
    if is_past and (
        cue.sentence.has(_SINCE) or (stance.earlier and cue.sentence.has({"time", "twice", "before"}))
    ):
        return cue.passage.setting.chapter <= setting.chapter + _SOON + claim.in_bible
    if claim.in_bible or cue.passage.in_bible or cue.lemma not in _MEETING or not stance.happens:
        return False
    is_before = (
        cue.passage.setting.chapter < setting.chapter if claim.is_meeting else order(cue) < order(claim.token)
    )
    return is_before and chronology.same_thread(story, cue, claim.token)


def _conflict(claim: Strangers, cue: Token) -> Conflict:
    met: Span = syntax.clause(cue)
    both = f"{claim.subject} and {claim.value}"
    if order(cue) < order(claim.token):
        at, evidence = claim.span, met
        message = f"{both} have never met here, but have {chronology.where(cue, claim.token)}."
    else:
        at, evidence = met, claim.span
        message = (
            f"{both} know each other of old here, but have never met {chronology.where(claim.token, cue)}."
        )
    return Conflict(
        code=Code.RELATIONSHIP,
        message=message,
        at=at,
        evidence=(evidence,),
        confidence=0.85 * claim.weight * modes.stance(cue).given.trust,
        subject=claim.subject,
        point=f"has met {claim.value}, and has not",
    )
