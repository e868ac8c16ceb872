"""Deeds outside a scene's own action that still show someone alive: just done, under way or to come."""

from continuity_ls.checks.death.deeds import is_lively
from continuity_ls.reading import modes, syntax
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.readers.death_signs import listed
from continuity_ls.reading.tokens import Token

_LATELY, _TIMES = listed("lately"), listed("times")
_AFTERLIFE = ("turn", "spin", "watch", "look", "smile", "laugh")  # as the dead are said to, below and above


def recent_deed(mention: Token) -> Token | None:
    """ "Ada has just rung", "Ada is coming on Sunday", "the jam that Ada had made that morning"."""
    head = syntax.first_conjunct(mention.head if mention.dep == "appos" else mention)
    verbs = [head.head] if head.dep == "nsubj" else []
    verbs += (verb for verb in mention.kids("relcl") if syntax.subject(verb) is mention)
    return next((verb for verb in verbs if _is_a_deed(verb) and _is_recent(verb)), None)


def _is_a_deed(verb: Token) -> bool:
    stance = modes.stance(verb)
    is_real = stance.frame in (Mode.NARRATED, Mode.SAID) and not (stance.negated or stance.long_ago)
    is_active = verb.is_verb and not verb.child("auxpass")
    return is_real and is_active and is_lively(verb.lemma) and verb.lemma not in _AFTERLIFE


def _is_recent(verb: Token) -> bool:
    stance = modes.stance(verb)
    if verb.quoted and stance.modal == "will":
        return True
    is_now = _is_under_way(verb) and syntax.finite(verb).tag != "VBD" if verb.quoted else _is_an_aside(verb)
    return not stance.supposed and (is_now or is_dated_lately(verb))


def _is_under_way(verb: Token) -> bool:
    return verb.tag == "VBG" and [word.lemma for word in syntax.auxiliaries(verb)] == ["be"]


def _is_an_aside(verb: Token) -> bool:
    """ "At the gate, where Ada stood waving", "after Ada had left"."""
    opener, happens = verb.subtree()[0], modes.stance(verb).happens
    if verb.dep == "advcl" and "after" in (opener.low, opener.word(-1)):
        return modes.stance(verb.head).happens
    is_busy = any(word.tag == "VBG" or (word.dep == "conj" and word.tag == "VBD") for word in verb.children)
    return happens and ((verb.dep == "relcl" and _is_under_way(verb)) or (opener.low == "where" and is_busy))


def is_dated_lately(verb: Token) -> bool:
    return any(syntax.verb_of(word) is verb and _means_lately(word, verb) for word in verb.subtree())


def _means_lately(word: Token, verb: Token) -> bool:
    if word.low not in _TIMES:
        helper = syntax.finite(verb)
        is_just_done = word.head is verb and helper is not verb and not (verb.quoted and helper.tag == "VBD")
        return word.low in _LATELY and (word.low != "just" or is_just_done)
    if word.word(-1) == "the":
        return word.word(1) == "before" and word.word(2) in (".", ",")
    # Spoken, "that morning" is long past; and so is "that night" anywhere.
    leads = {"night": ("last",), "day": ()}.get(word.low, ("this",) if word.quoted else ("this", "that"))
    return word.word(-1) in leads and word.word(-2) != "the"
