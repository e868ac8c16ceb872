"""How a clause is put: told, said, remembered, dreamed, supposed or only a figure of speech."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache

from continuity_ls.reading import lexicon, numbers, syntax
from continuity_ls.reading.tokens import Sentence, Token


class Mode(StrEnum):
    NARRATED = "narrated"
    SAID = "said"
    REMEMBERED = "remembered"
    DREAMED = "dreamed"
    SUPPOSED = "supposed"
    FIGURATIVE = "figurative"


_TRUST = {Mode.NARRATED: 1.0, Mode.SAID: 0.9, Mode.REMEMBERED: 0.85}


@dataclass(frozen=True, slots=True)
class Stance:
    frame: Mode = Mode.NARRATED  # the world that the words are in
    supposed: bool = False  # asked, wished, ordered, planned or conditional
    negated: bool = False
    hedged: bool = False
    earlier: bool = False  # about a time before the scene's: "had gone", "as a boy"
    long_ago: bool = False  # so much earlier that traits may have changed: "used to", "as a boy"
    modal: str = ""  # "can", "could", "will"… Any modal also makes it supposed.

    @property
    def mode(self) -> Mode:
        return Mode.SUPPOSED if self.supposed and self.frame in _TRUST else self.frame

    @property
    def trust(self) -> float:
        """How far it binds, from 0 to 1."""
        return _TRUST.get(self.mode, 0.0)

    @property
    def is_so(self) -> bool:
        """Whether it is put forward as true, at whatever time."""
        return self.trust > 0 and not self.negated

    @property
    def happens(self) -> bool:
        """Whether the narration shows it taking place now."""
        return self.mode is Mode.NARRATED and not (self.negated or self.hedged or self.earlier)

    @property
    def given(self) -> "Stance":
        """The stance of what the clause takes for granted: "Did her blue eyes close?" still has them blue."""
        return _stance(self.frame, earlier=self.earlier, long_ago=self.long_ago)


# There are few stances, and finding one again is cheaper than making it.
_stance: Callable[..., Stance] = cache(Stance)
_but: Callable[..., Stance] = cache(replace)


def _listed(name: str) -> frozenset[str]:
    return lexicon.words("modes", name)


_NEGATORS, _DENYING, _HAPPENING = _listed("negators"), _listed("denying"), _listed("happening")
_CONDITIONS, _SUPPOSING, _REPORTING = _listed("conditions"), _listed("supposing"), _listed("reporting")
_HEDGING, _DREAMING, _WAKING = _listed("hedging"), _listed("dreaming"), _listed("waking")
_REMEMBERING, _LYING, _DEPICTIONS = _listed("remembering"), _listed("lying"), _listed("depictions")
_EARLIER, _YOUTH = _listed("earlier"), _listed("youth")
_BRIEF, _PERCEIVING = _listed("brief"), _listed("perceiving")
_WRITINGS, _PERIODS = _listed("records"), _listed("periods")
_TAKING_CLAUSES = _REPORTING | _SUPPOSING | _DREAMING | _REMEMBERING | _LYING
_COMPLEMENTS = ("ccomp", "xcomp", "dobj", "prep", "acl")


def stance(token: Token) -> Stance:
    """The stance of the clause that a word is in."""
    if token.stance is None:
        token.stance = _own(token, _inherited(token))
    return token.stance


def _inherited(token: Token) -> Stance:
    head = token.head
    # The parser often runs speech and narration together, but neither colours the other.
    if head is token or head.quoted != token.quoted or _is_run_on(token):
        return _setting(token)
    above = stance(head.head if _resumes_the_telling(token) else head)
    if token.dep in _COMPLEMENTS:
        above = _under(head, token, above)
    if _is_comparison(token):
        return _but(above, frame=Mode.FIGURATIVE)
    if not token.is_verb or token.dep in ("aux", "auxpass", "amod"):
        return above
    if token.dep == "xcomp" or (token.dep == "conj" and _shares_auxiliary(token)):
        return above
    if token.dep == "pcomp":
        return _but(above, negated=head.low == "without", supposed=above.supposed or head.low != "after")
    if token.dep == "relcl" and head.is_named:
        return _stance(
            above.frame, long_ago=above.long_ago
        )  # an aside about someone is so, whatever surrounds it
    stands_alone = token.dep in ("relcl", "conj", "parataxis") or token.child("mark") is not None
    supposed = above.supposed and (token.dep == "ccomp" or not (stands_alone and above.modal))
    is_own_time = token.dep == "conj" and token.child("nsubj", "nsubjpass") is not None
    return _stance(
        above.frame, supposed, False, above.hedged, above.earlier and not is_own_time, above.long_ago
    )


def _is_run_on(token: Token) -> bool:
    """The first clause of "she was ten; it would not last", which the parser hangs from the second."""
    if token.dep != "ccomp" or token.i > token.head.i or token.child("mark"):
        return False
    return token.head.lemma not in _TAKING_CLAUSES


def _resumes_the_telling(verb: Token) -> bool:
    """The "slip" of "I run to catch it, and slip", which the parser joins to the infinitive."""
    aim = verb.head
    is_set_off = verb.dep == "conj" and (verb.word(-2), verb.word(-1)) == (",", "and")
    return is_set_off and aim.word(-1) == "to" and aim.head.tag == "VBP" and aim.head.lemma not in _SUPPOSING


def _shares_auxiliary(verb: Token) -> bool:
    return not verb.child("aux", "nsubj", "nsubjpass") and bool(syntax.auxiliaries(verb))


def _under(head: Token, token: Token, above: Stance) -> Stance:
    """How a word colours what it governs."""
    lemma = head.lemma
    if lemma in _DREAMING or (lemma in _DEPICTIONS and token.dep != "dobj" and head.is_noun):
        return _but(above, frame=Mode.DREAMED)
    if lemma in _REMEMBERING or (lemma == "think" and token.low in ("of", "about")):
        return _remembered(above)
    if lemma in _SUPPOSING and head.is_verb:
        return _but(above, supposed=True, modal="")
    if token.dep == "xcomp":
        if lemma in _DENYING:
            return _but(above, negated=not above.negated)
        if lemma == "use" and token.child("aux") and not head.child("dobj", "auxpass"):
            return _but(above, earlier=True, long_ago=True)
        if lemma == "learn" and above.negated:
            return above
        if lemma in _HEDGING:
            return _but(above, hedged=True)
        if token.tag == "VB" and (lemma not in _HAPPENING or head.low == "going"):
            return _but(above, supposed=True)
    if (
        token.dep == "ccomp"
        and lemma in ("say", "read", "run")
        and any(s.lemma in _WRITINGS for s in head.kids("nsubj"))
    ):
        return _remembered(above)
    if token.dep == "ccomp" and head.i < token.i and lemma in _REPORTING:
        frame = Mode.SAID if above.frame is Mode.NARRATED else above.frame
        if lemma == "believe" and above.negated and above.modal:
            return _stance(frame)  # "I can't believe that he died" takes it for granted
        is_belief = (lemma in ("think", "believe") and head.word(1) not in (",", ":")) or (
            lemma == "hear" and token.tag == "VBD"
        )
        return _but(above, frame=frame, hedged=is_belief, supposed=above.supposed or above.negated)
    return above


def _remembered(above: Stance) -> Stance:
    frame = Mode.REMEMBERED if above.frame in _TRUST else above.frame
    return _stance(frame, earlier=True)


def _is_comparison(token: Token) -> bool:
    if token.dep == "prep" and token.word(1) != "-":
        return token.low in ("like", "than") or (token.low == "as" and token.head.tag in ("JJ", "RB"))
    marks = {child.low for child in token.kids("mark")}
    return "like" in marks or ("as" in marks and not marks.isdisjoint(("if", "though")))


def _own(token: Token, above: Stance) -> Stance:
    """What a word's own dependants add."""
    found = above
    for child in token.children:
        lemma = child.lemma
        if child.quoted != token.quoted:
            continue
        if child.tag == "MD":
            is_perceived = (
                lemma in ("can", "could") and token.lemma in _PERCEIVING and len(token.kids("aux")) == 1
            )
            found = _but(found, supposed=found.supposed or not is_perceived, modal=lemma)
        elif lemma in _NEGATORS and child.dep in ("neg", "det", "nsubj", "advmod", "preconj"):
            found = found if child.word(1) in ("only", "just") else _but(found, negated=True)
        elif child.low == "longer" and child.dep == "advmod" and child.word(-1) == "no":
            found = _but(found, negated=True)
        elif child.dep == "mark" and lemma in _CONDITIONS:
            found = _but(found, supposed=True, modal="")
        elif child.dep == "aux" and lemma == "have" and not token.passage.in_bible:
            found = _but(found, earlier=True)
        elif child.dep == "aux" and child.tag == "TO" and token.dep != "xcomp":
            found = _but(found, supposed=True)
        elif child.dep == "advmod" and lemma in _HEDGING:
            found = _but(found, hedged=True)
        elif child.dep in ("nsubj", "nsubjpass") and _is_none(child):
            found = _but(found, negated=True)
        elif child.dep in ("prep", "advcl", "advmod", "npadvmod") and token.is_verb:
            found = _circumstance(child, found)
    if token.is_verb and _is_order(token):
        return _but(found, supposed=True)
    return found


def _is_none(noun: Token) -> bool:
    return noun.low in _NEGATORS or any(child.low in _NEGATORS for child in noun.kids("det"))


def _circumstance(adverbial: Token, found: Stance) -> Stance:
    """ "In the dream", "as a boy", "years ago", "last night"."""
    noun = adverbial.child("pobj")
    if noun and adverbial.low == "in" and (noun.lemma in _DREAMING or noun.lemma in _DEPICTIONS):
        return _but(found, frame=Mode.DREAMED)
    if noun and adverbial.low == "in" and noun.lemma in _REMEMBERING:
        return _remembered(found)
    if adverbial.low == "ago" and adverbial.word(-1).removesuffix("s") in _BRIEF:
        return _but(found, earlier=True)
    was = adverbial.child("attr", "acomp") if adverbial.low in ("was", "were") else None
    if (
        (noun and (noun.lemma in _EARLIER or (adverbial.low == "as" and noun.lemma in _YOUTH)))
        or (was and adverbial.child("advmod") and (was.lemma in _YOUTH or was.tag == "CD"))
        or adverbial.lemma in _EARLIER
        or _is_at_an_age(adverbial)
        or _dates_a_former_state(adverbial)
        or (
            adverbial.low == "then"
            and adverbial.quoted
            and adverbial.head.low in ("was", "were")
            and adverbial.i > adverbial.head.i
        )
        or (adverbial.low == "once" and (adverbial.i < adverbial.head.i or _is_an_anecdote(adverbial)))
    ):
        return _but(found, earlier=True, long_ago=True)
    if adverbial.low in ("yesterday", "earlier") or (adverbial.word(-1) == "last" and adverbial.is_noun):
        return _but(found, earlier=True)
    return found


def _is_an_anecdote(once: Token) -> bool:
    """ "I went there once", unlike "at once"."""
    return once.quoted and once.head.tag == "VBD" and once.word(-1) != "at" and once.word(1) in (",", ".")


def _is_at_an_age(adverbial: Token) -> bool:
    """ "At fifteen I climbed it", but not "at six I left", which may be the hour."""
    age = adverbial.child("pobj")
    is_opening = adverbial.low == "at" and adverbial.head.tag == "VBD" and adverbial.i < adverbial.head.i
    years = numbers.parse_number(age.low) if age and is_opening else None
    return years is not None and 12 < years < 100


def _dates_a_former_state(adverbial: Token) -> bool:
    """ "It had been red when she married", "he had been thin in the war"."""
    verb, noun = adverbial.head, adverbial.child("pobj")
    is_former = verb.low == "been" and verb.word(-1) == "had" and verb.child("acomp", "attr") is not None
    is_period = noun is not None and (noun.lemma in _PERIODS or noun.low.endswith(("ties", "0s")))
    return is_former and (adverbial.word(-2) == "when" or (adverbial.low in ("in", "before") and is_period))


def _is_order(verb: Token) -> bool:
    is_main = verb.head is verb or verb.head.quoted != verb.quoted
    return verb.quoted and is_main and verb.tag == "VB" and not verb.child("nsubj", "nsubjpass")


def _setting(token: Token) -> Stance:
    """The stance that a main clause starts from."""
    sentence = token.sentence
    frame = _frame(sentence)
    if token.quoted and frame is Mode.NARRATED:
        frame = Mode.DREAMED if _is_lie(sentence) else Mode.SAID
    long_ago = token.quoted and token.tag == "VBD" and _goes_on_reminiscing(sentence)
    earlier = long_ago or frame is Mode.REMEMBERED
    return _stance(frame, _is_question(token), earlier=earlier, long_ago=long_ago)


def _goes_on_reminiscing(sentence: Sentence) -> bool:
    """Whether a speech has just turned to long ago."""
    before = sentence.passage.sentences[max(sentence.index - 2, 0) : sentence.index]
    return any(
        word.quoted and stance(word).long_ago for each in before for word in each.tokens if word.is_verb
    )


def _is_question(token: Token) -> bool:
    rest = token.sentence.tokens[token.i - token.sentence.tokens[0].i :]
    return next((word.text for word in rest if word.text in ("?", ".", "!", "”")), "") == "?"


def _is_lie(sentence: Sentence) -> bool:
    passage = sentence.passage
    if any(word in passage.paragraph.aside.lower() for word in ("lying", "bluffing", "joking")):
        return True
    return any(
        not token.quoted and (token.low in ("lied", "lying") or token.is_noun or token.lemma != "lie")
        for each in passage.sentences
        if each.has(_LYING)
        for token in each.find(_LYING)
        if _NEGATORS.isdisjoint((token.word(-1), token.word(-2), token.word(-3)))
    )


@lru_cache(64)
def titles_a_dream(title: str) -> bool:
    return any(word in title.lower() for word in ("dream sequence", "(dream", "- dream", "fantasy"))


def _frame(sentence: Sentence) -> Mode:
    """A dream or memory that the scene's marker or an earlier sentence has begun."""
    setting = sentence.passage.setting
    marked = setting.marked("mode").lower()
    if marked in _DREAMING or titles_a_dream(setting.scene.title):
        return Mode.DREAMED
    if marked in _REMEMBERING:
        return Mode.REMEMBERED
    earlier = sentence.passage.sentences[: sentence.index]
    if sentence.lemmas[:2] == ("in", "it") and earlier and earlier[-1].has(_DEPICTIONS):
        return Mode.DREAMED
    for before in (sentence, *reversed(earlier)):
        if before.has(_WAKING):
            break
        if before is not sentence and before.has(_DREAMING) and not before.root.quoted:
            return Mode.DREAMED
    return Mode.NARRATED
