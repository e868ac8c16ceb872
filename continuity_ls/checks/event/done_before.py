"""Someone has done what they are said never to have done."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import gazetteer, modes, syntax
from continuity_ls.reading.bearers import is_denied
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.events.inexperience import VISIT, Inexperience
from continuity_ls.reading.readers.events.tellings import listed
from continuity_ls.reading.signs import says
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_RELIABILITY = 0.85
_SOON = 5  # chapters within which "last summer" is still before a denial


@each_subject(Inexperience)
def done_before(story: Story, claims: list[Inexperience]) -> Iterator[Conflict]:
    for claim in claims:
        for word in _cues(story, claim):
            verb = syntax.verb_of(word)
            doer = next((each for each in syntax.actors(verb) if each.name_or_lemma == claim.subject), None)
            if doer and _is_done(word, verb, claim) and _is_before(story, verb, claim):
                yield _conflict(claim, Span.over(doer, verb, word), word, doer.sure)
                break


def _cues(story: Story, claim: Inexperience) -> list[Token]:
    """The words for the place or the deed, in paragraphs that have its doer."""
    if claim.verb != VISIT:
        passages = story.with_all(Mention(claim.subject), claim.verb, *claim.thing.split())
        return [
            word
            for passage in passages
            for word in passage.tokens
            if word.lemma == claim.verb and word.is_verb
        ]
    names = {name.split()[-1]: name for name in gazetteer.within(claim.thing)}
    words = (word for word in story.words(names) if word.text.istitle())
    return [word for word in words if f"{word.word(-1)} {word.low}".endswith(names[word.lemma])]


def _is_done(word: Token, verb: Token, claim: Inexperience) -> bool:
    stance = modes.stance(verb)
    is_past = verb.tag in ("VBD", "VBN") or not (verb.quoted or verb.tag == "VBG")
    if (
        not stance.is_so
        or stance.hedged
        or is_denied(verb)
        or not is_past
        or word.sentence is claim.token.sentence
    ):
        return False
    if claim.verb == VISIT:
        is_there = word.dep == "dobj" or (word.dep == "pobj" and word.head.low in ("in", "at", "on", "to"))
        return is_there and verb.lemma in listed("sojourning")
    if claim.thing:
        return any(noun.lemma == claim.thing for noun in syntax.patients(verb))
    return claim.verb != "fly" or bool(syntax.objects_of(verb, "to") or says(verb.sentence, listed("often")))


def _is_before(story: Story, verb: Token, claim: Inexperience) -> bool:
    is_often = says(verb.sentence, listed("often"))
    if claim.is_return:
        return (verb.word(1) == "back" or verb.lemma == "return") and is_often
    if verb.passage.setting is claim.passage.setting and not modes.stance(verb).long_ago:
        return False  # this is the first time
    if not claim.in_bible and order(verb) < order(claim.token):
        return not verb.passage.in_bible and chronology.same_thread(story, verb, claim.token)
    is_soon = verb.passage.setting.chapter - claim.passage.setting.chapter <= _SOON
    return modes.stance(verb).long_ago or (is_soon and (is_often or says(verb.sentence, listed("bygone"))))


def _conflict(claim: Inexperience, done: Span, word: Token, sure: float) -> Conflict:
    is_denied_after = order(word) < order(claim.token)
    at, evidence = (claim.span, done) if is_denied_after else (done, claim.span)
    here, there = (claim.token, word) if is_denied_after else (word, claim.token)
    return Conflict(
        code=Code.EVENT,
        message=f"This says “{at.text}”, but {chronology.source(there, here)} says “{evidence.text}”.",
        at=at,
        evidence=(evidence,),
        confidence=_RELIABILITY * min(claim.weight, sure, modes.stance(word).given.trust),
        subject=claim.subject,
        point=f"has never: {claim.value}",
        rests_on_more=True,
    )
