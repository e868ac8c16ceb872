"""What a mention shows of a thing: that it is at hand, who has it, or that it has been got back."""

from continuity_ls.checks.seeming import only_seems
from continuity_ls.reading import conditions, lexicon, modes, syntax, things
from continuity_ls.reading.bearers import is_denied, is_living
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.nouns import kind_of
from continuity_ls.reading.passages import Passage, order
from continuity_ls.reading.phrases import Phrases
from continuity_ls.reading.readers.fates.affected import TOPIC, affected, listed
from continuity_ls.reading.readers.fates.fate import DESTROYED, FATE_WORDS, Fate
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story

_ABSENT, _SHOWING, _TRACES = map(listed, ("absent", "showing", "traces"))
_MENDED, _REGAINED, _FETCHED = (Phrases(TOPIC, way) for way in lexicon.data(TOPIC)["undoing"].values())
_APART = listed("apart")
_MOVING = ("contact", "motion")
_LOOKING = listed("looking")
_LIKENESSES = conditions.words("likenesses")
_UNTOUCHING = ("stative", "cognition", "emotion", "perception")


def is_at_hand(story: Story, noun: Token) -> bool:
    """Whether the text shows a thing there and whole."""
    if is_denied(noun) or not ((_is_now(noun) and _is_handled(noun)) or _is_taken_to_be_there(noun)):
        return False
    near = {word.lemma for word in noun.sentence.tokens if word.i < noun.i}
    near |= {word.lemma for word in noun.children if word.dep != "relcl"}
    # What a photograph shows only seems to be there, but the photograph itself is.
    return _TRACES.isdisjoint(near) and (noun.lemma in _LIKENESSES or not only_seems(story, noun))


def _is_taken_to_be_there(noun: Token) -> bool:
    """Whether a thing has a part in some bodily act that is going on, or is going to."""
    stance, verb = modes.stance(noun), syntax.verb_of(noun)
    is_past = stance.earlier or stance.long_ago or (noun.quoted and verb.tag in ("VBD", "VBN"))
    is_meant = stance.given.trust and (not stance.supposed or stance.modal in ("will", "shall"))
    if is_past or not is_meant or stance.negated or stance.hedged or stance.frame is modes.Mode.REMEMBERED:
        return False
    is_only_named = noun.is_named and noun.dep in ("nsubjpass", "ROOT")
    is_apart = is_only_named or noun.head.low in (*_APART, "of") or noun.sentence.has(_TRACES)
    return verb is not noun and _is_physical(verb) and not is_apart


def is_insisted_on(noun: Token) -> bool:
    """ "That very knife", "the knife, the same one that she had always had"."""
    is_renamed = noun.word(1) == "," and noun.word(2) == "the" and noun.word(3) in ("same", "very", "one")
    return is_renamed or any(word.low in listed("insisting") for word in noun.children)


def _is_now(noun: Token) -> bool:
    """Narrated as happening, or said by one who is using it: "I'm wearing", "I've just parked"."""
    stance, verb = modes.stance(noun), syntax.verb_of(noun)
    if not noun.quoted:
        return stance.happens
    is_current = (verb.tag == "VBG" and verb.word(-1) not in ("was", "were")) or verb.word(-1) == "just"
    return stance.is_so and is_current and noun.child("poss") is not None


def _is_handled(noun: Token) -> bool:
    noun = syntax.first_conjunct(noun)
    head, verb = noun.head, _verb_before(noun)
    if verb and verb.lemma == "have":
        return noun.word(1) in ("in", "on", "with", "open", "under", "beside", "ready")
    if verb or noun.dep == "dobj":
        return (verb or head).lemma not in _ABSENT
    if noun.dep in ("nsubj", "nsubjpass"):
        return _shows_itself(head)
    if noun.dep == "poss":
        return _is_handled(head)
    if noun.dep != "pobj":
        return False
    if head.low == "of" and head.word(-1) != "out":
        is_a_part = kind_of(head.head.lemma) is Kind.THING or lexicon.category(head.head.lemma) == "body"
        return is_a_part and head.head.is_noun and _is_handled(head.head)
    return head.low not in _APART and _is_physical(syntax.verb_of(head))


def _shows_itself(verb: Token) -> bool:
    """Whether a thing must be there to do this, or to have it done: "clicked", "was pinned to his chest"."""
    if verb.lemma == "be":
        return bool(syntax.objects_of(verb, "in", "on"))
    is_placed = verb.lemma not in FATE_WORDS and bool(syntax.objects_of(verb, "in", "on", "to", "against"))
    return verb.lemma in _SHOWING or (is_placed and lexicon.category(verb.lemma, "verb") in _MOVING)


def _is_physical(verb: Token) -> bool:
    is_bodily = verb.lemma not in _ABSENT and lexicon.category(verb.lemma, "verb") not in _UNTOUCHING
    return is_bodily or verb.lemma in _LOOKING


def _verb_before(noun: Token) -> Token | None:
    """The verb whose object a noun is by word order, where the parse may not say so."""
    before = (noun.beside(-step) for step in range(1, 6))
    word = next((w for w in before if w and not w.tag.startswith(("DT", "PRP$", "JJ", "NN", "POS"))), None)
    if word and word.low in ("on", "up", "out", "off") and word.word(-1) and noun.dep != "pobj":
        word = word.beside(-1)
    is_free = noun.dep not in ("nsubj", "nsubjpass", "attr", "poss") or (word and word.lemma == "have")
    return word if word and word.is_verb and word.lemma != "be" and word.dep != "amod" and is_free else None


def user_of(noun: Token) -> str:
    """The name of whoever handles a thing, or "" if that is not told."""
    actor = next(iter(syntax.actors(syntax.verb_of(noun))), None)
    return actor.entity.name if actor and actor.entity and is_living(actor) else ""


def is_undone(fate: Fate, passage: Passage) -> bool:
    """Whether a passage tells of a thing being found, mended, bought back or handed back after its fate."""
    what = fate.thing
    nouns = things.nouns_for(what.noun) | {"them" if what.is_plural else "it", "one", "another"}
    nouns |= {*what.name.lower().split()}
    ways = [_MENDED] if fate.value == DESTROYED else [_MENDED, _REGAINED] + [_FETCHED] * (not fate.is_final)
    return any(
        order(match.key) > order(fate.token)
        and not (modes.stance(match.key).negated or is_denied(match.key))
        and modes.stance(match.key).modal not in ("might", "could")
        and any(word.lemma in nouns or word.low in nouns for word in (*affected(match), *match.words))
        for way in ways
        for match in way.among(passage.tokens)
    )
