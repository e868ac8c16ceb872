"""What only the living do, as against what is told of a body or of a life that is over."""

from collections import Counter

from continuity_ls.reading import conditions, lexicon, modes, syntax
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story, derived

_STILL, _LIFELIKE = conditions.words("still"), conditions.words("lifelike")
_LIFELONG, _HABITUAL = conditions.words("lifelong"), conditions.words("habitual")
_VOICING, _WRITINGS = conditions.words("voicing"), conditions.words("writings")
_NAMESAKES, _REMAINS = conditions.words("namesakes"), conditions.words("remains")
_BYGONE, _HAUNTS = conditions.words("bygone"), conditions.words("haunts")
_WALLS, _DOING = conditions.words("walls"), conditions.words("doing")
_POSING = ("smile", "grin", "beam", "stare", "gaze", "glare", "frown", "scowl", "watch")
_NEAR = 9  # words
_INWARD = ("", "stative", "cognition", "emotion")


def main_verb(mention: Token) -> Token | None:
    """The verb that a mention is the subject of, in the narration."""
    if mention.quoted or mention.dep == "poss" or any(map(is_namesake, (mention, *mention.kids("appos")))):
        return None
    head = syntax.first_conjunct(mention.head if mention.dep == "appos" else mention)
    if head.dep == "nsubj":
        verb = head.head
        is_main = verb.dep not in ("relcl", "acl", "pcomp")
        return verb if is_main and (verb.is_verb or _is_finite(verb)) else None
    before, following = mention.beside(-1 - len(mention.kids("compound"))), mention.beside(1)
    if before and before.lemma in _VOICING and before.word(-1) == "”":
        return before
    opens = all(word.dep in ("det", "poss", "compound", "amod") for word in _before(mention))
    is_misread = following is mention.head and mention.dep == "amod" and not mention.head.is_plural
    return following if (opens or is_misread) and following and _is_finite(following) else None


def _before(word: Token) -> list[Token]:
    return [token for token in word.sentence.tokens if token.i < word.i]


def _is_finite(word: Token) -> bool:
    """By its spelling, since the parser takes many a verb after a name for a noun."""
    return any(
        (stem := lexicon.lemma(word.low, tag)) != word.low and lexicon.senses(stem, "verb")
        for tag in ("VBZ", "VBD")
    )


def is_namesake(mention: Token) -> bool:
    """ "Little Ada" and "a marble Ada" are not Ada."""
    return any(
        word.low in _NAMESAKES
        for word in (*mention.children, mention.beside(-1))
        if word and word.i < mention.i
    )


def deed(story: Story, main: Token, is_in_view: bool, is_long_dead: bool) -> Token | None:
    """The first verb of a clause that shows its subject alive. A body that is in view may sit and stare."""
    if _tells_of_a_life(story, main, _LIFELONG | _BYGONE if is_long_dead else _LIFELONG):
        return None
    following = (verb for first in syntax.conjuncts(main) for verb in first.kids("conj", "advcl", "xcomp"))
    own = [main, *(verb for verb in following if not verb.child("nsubj", "nsubjpass"))]
    if main.lemma in _STILL:  # a far verb with no subject of its own has more likely lost it in the parse
        own = [verb for verb in own if abs(verb.i - main.i) <= _NEAR]
    is_laid_out = is_in_view or main.sentence.has(_REMAINS)
    return next((verb for verb in own if _happens(verb) and _takes_life(verb, is_laid_out)), None)


def _happens(verb: Token) -> bool:
    if verb.word(-1) == "”":  # a question that is asked is asked all the same
        return modes.stance(verb).frame is Mode.NARRATED and not modes.stance(verb).earlier
    is_headline = verb.low.endswith("ed") and verb.word(1) == "as" and verb.beside(1) in verb.kids("prep")
    is_passive = verb.child("auxpass") or (verb.dep != "ROOT" and verb.tag == "VBN") or is_headline
    return modes.stance(verb).happens and not is_passive


def _takes_life(verb: Token, is_laid_out: bool) -> bool:
    lemma = verb.lemma if verb.is_verb else lexicon.lemma(verb.lemma, "VBD")
    is_about = lemma == "be" and any(place.lemma in _HAUNTS for place in syntax.objects_of(verb, "at", "in"))
    if lemma in _POSING and (verb.word(1) == "from" or verb.sentence.has(_WALLS)):
        return False  # as a portrait does, from its wall
    is_looking = lemma == "look" and verb.word(1) in ("at", "up", "round", "around", "over", "back")
    if is_about or is_looking or lemma in _LIFELIKE:
        return not is_laid_out
    return is_lively(lemma)


def is_lively(verb: str) -> bool:
    """Whether a verb is of doing, not of being, thinking or feeling."""
    return verb in _DOING or (verb not in _STILL and lexicon.category(verb, "verb") not in _INWARD)


def _tells_of_a_life(story: Story, verb: Token, lifelong: frozenset[str]) -> bool:
    """Whether a clause looks back on what someone did while alive, or quotes what they wrote."""
    sentence = verb.sentence
    told = {token.lemma for token in sentence.tokens if not token.quoted}
    if verb.lemma in _VOICING and not told.isdisjoint(_WRITINGS):
        return True
    if syntax.finite(verb).tag not in ("VBD", "VBN"):
        return False
    is_habit = any(child.lemma in _HABITUAL for child in verb.children) or "every" in told
    is_dated = not told.isdisjoint(("die", "death"))
    return (
        verb.lemma in lifelong
        or is_habit
        or is_dated
        or _is_told_in_the_present(story, sentence.passage.setting)
    )


@derived
def _is_told_in_the_present(story: Story, setting: Setting) -> bool:
    roots = (sentence.root for passage in story.passages(setting) for sentence in passage.sentences)
    tenses = Counter(syntax.finite(root).tag for root in roots if not root.quoted)
    return tenses["VBZ"] + tenses["VBP"] > 2 * tenses["VBD"]
