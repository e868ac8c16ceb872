"""Whether a mention shows someone alive at the time of its scene: they act, are met, or are expected."""

from continuity_ls.checks.death.deeds import deed, is_namesake, main_verb
from continuity_ls.checks.death.lately import is_dated_lately, recent_deed
from continuity_ls.reading import conditions, lexicon, modes, syntax
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Span
from continuity_ls.reading.phrases import Phrases
from continuity_ls.reading.readers.death_signs import MORTAL, following, listed, preceding
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story

_HAILING, _TALKING, _COMPANY = listed("hailing"), listed("talking"), listed("keeping_company")
_HABITUAL = conditions.words("habitual")
_STILL, _REVERIES = conditions.words("still"), conditions.words("reveries")
_REMAINS = conditions.words("remains") - {"ground", "earth"}
_NARRATED, _SPOKEN = (
    [(Phrases("death_signs", row["before"]), preceding), (Phrases("death_signs", row["after"]), following)]
    for row in map(lexicon.data("death_signs").__getitem__, ("narrated", "spoken"))
)
_CONVERSING = _COMPANY | _TALKING | {"have", "hear", "get"}
_PLEAS = listed("pleas")
_ACTS, _IS_REPORTED, _IS_THERE, _IS_SPOKEN_OF = 1.0, 0.9, 0.85, 0.8


def presence(story: Story, mention: Token) -> tuple[Span, float] | None:
    """The words that show it, and how surely."""
    verb = None if _is_of_death(mention) else main_verb(mention)
    done = deed(story, verb, is_in_view=False, is_long_dead=False) if verb else None
    if done and not _is_quoted_from_before(done):
        return _span(mention, done), _ACTS
    return _said_to_be_about(mention)


def _said_to_be_about(mention: Token) -> tuple[Span, float] | None:
    """The same, for one who does nothing in the narration."""
    if mention.dep == "poss" or is_namesake(mention) or _is_of_death(mention):
        return None
    is_inward = any(word.word(-2) == "in" for word in mention.sentence.find(("head", "heart", "prayer")))
    is_unreal = mention.sentence.has({"?"}) or any(each.has(_REVERIES) for each in mention.passage.sentences)
    if is_inward or (mention.quoted and is_unreal):
        return None
    if done := recent_deed(mention):
        return _span(mention, done), _IS_REPORTED
    if any(each.has(_REMAINS) for each in mention.passage.sentences):
        return None  # a body too is kissed, sat beside and spoken to
    spoken, told = (_is_bidden, _is_counted_in, _was_just_met), (_in_company, _among_those_present)
    ways = (*(spoken if mention.quoted else told), _by_phrase)
    found = next(filter(None, (way(mention) for way in ways)), None)
    return (_span(mention, found), _IS_SPOKEN_OF if mention.quoted else _IS_THERE) if found else None


def _is_quoted_from_before(verb: Token) -> bool:
    """ "Ada claimed that it was Tom" may recall her word at any time."""
    said = verb.child("ccomp")
    return (
        said is not None and not said.quoted and verb.lemma in ("claim", "say", "insist", "maintain", "swear")
    )


def _span(mention: Token, word: Token) -> Span:
    return Span.over(*mention.kids("compound"), mention, *([word] if abs(word.i - mention.i) < 12 else []))


def _is_of_death(mention: Token) -> bool:
    told = mention.sentence.find(MORTAL)
    is_mourned = mention.word(-1 - len(mention.kids("compound"))) in ("poor", "late")
    return is_mourned or any(word.quoted == mention.quoted and word.text.islower() for word in told)


def _is_bidden(mention: Token) -> Token | None:
    """ "Ada, shut the door", "Shut the door, Ada"."""
    before = mention.word(-1 - len(mention.kids("compound")))
    is_first = mention.word(1) == "," and before in ("", "“")
    is_called = is_first or (before == "," and mention.word(1) in (",", ".", "!"))
    spoken = (word for word in mention.sentence.tokens if word.quoted and word.text != "“")
    verb = mention.beside(2) if is_first else next(spoken)
    is_order = (
        verb is not None and verb.low == verb.lemma and verb.tag in ("VB", "VBP") and not verb.child("aux")
    )
    if is_called and verb and is_order and verb.lemma not in _PLEAS:
        return None if verb.lemma in _STILL else verb
    return None


def _is_counted_in(mention: Token) -> Token | None:
    """ "Tom and Ada take the night watch"."""
    first = syntax.first_conjunct(mention)
    others = [other for other in syntax.conjuncts(first) if other is not mention and other.is_named]
    tenses = {word.tag for word in mention.sentence.tokens if word.quoted}
    is_now = "VBD" not in tenses and "VBN" not in tenses and not tenses.isdisjoint(("VB", "VBP", "VBZ", "MD"))
    return others[0] if others and is_now and first.dep == "nsubj" and first.head.lemma != "be" else None


def _was_just_met(mention: Token) -> Token | None:
    """ "I saw Ada this morning"."""
    verb = syntax.verb_of(mention)
    is_met = mention.dep == "dobj" and verb.lemma in _HAILING | {"see"}
    is_with = (
        mention.dep == "pobj" and mention.head.low in ("with", "from", "to") and verb.lemma in _CONVERSING
    )
    return verb if (is_met or is_with) and modes.stance(verb).is_so and is_dated_lately(verb) else None


def _by_phrase(mention: Token) -> Token | None:
    for phrases, beside in _SPOKEN if mention.quoted else _NARRATED:
        for match in phrases.among(mention.sentence.tokens):
            named = beside(match)
            if named and mention in syntax.conjuncts(named) and _is_now(match.key):
                return match.key
    return None


def _is_now(word: Token) -> bool:
    stance, sentence = modes.stance(word), word.sentence
    if stance.negated or stance.long_ago or sentence.has(_HABITUAL):
        return False
    if word.quoted:
        return stance.frame is Mode.SAID and not any(t.tag == "VBD" and t.quoted for t in sentence.tokens)
    is_away = word.lemma in ("drive", "ride", "walk", "go", "come")
    return stance.mode is Mode.NARRATED and not stance.hedged and (is_away or not stance.earlier)


def _in_company(mention: Token) -> Token | None:
    """ "She dined with Ada", "she asked Ada", "she left Ada to finish"."""
    head = syntax.first_conjunct(mention.head if mention.dep == "appos" else mention)
    verb = head.head.head if head.dep == "pobj" else head.head
    if head.dep == "pobj":
        verb = syntax.verb_of(verb)
        is_met = verb.lemma in {"with": _COMPANY, "to": _TALKING}.get(head.head.low, ())
    else:
        is_left = verb.lemma in ("leave", "send", "help") and mention.word(1) == "to"
        is_met = head.dep in ("dobj", "dative") and (verb.lemma in _HAILING or is_left)
    main = verb.head if verb.word(-1) == "to" and verb.head.is_verb else verb
    is_habit = main.sentence.has(_HABITUAL)
    return verb if is_met and modes.stance(main).happens and not is_habit else None


def _among_those_present(mention: Token) -> Token | None:
    """ "Everyone was there: the vicar, Ada and Tom", "on the sofa sat Ada"."""
    first = mention
    while first.dep in ("conj", "appos"):
        first = first.head
    verb = first.head
    is_there = verb.lemma == "be" and verb.word(1) in ("there", "present") and first is not mention
    is_inverted = verb.lemma in ("sit", "stand", "come", "walk", "ride") and verb.i < first.i
    is_subject = first.dep in ("nsubj", "attr", "dobj", "npadvmod")
    return verb if is_subject and (is_there or is_inverted) and modes.stance(verb).happens else None
