"""What only the living do, as against what is told of a body or of a life that is over."""

from collections import Counter

from continuity_ls.reading import conditions, lexicon, modes, syntax
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story, derived

_STILL, _LIFELIKE = conditions.words("still"), conditions.words("lifelike")
_LIFELONG, _HABITUAL = conditions.words("lifelong"), conditions.words("habitual")
_VOICING, _WRITINGS = conditions.words("voicing"), conditions.words("writings")
_NAMESAKES, _REMAINS = conditions.words("namesakes"), conditions.words("remains")
_INWARD = ("stative", "cognition", "emotion")


def main_verb(mention: Token) -> Token | None:
    """The verb that a mention is the subject of, in the narration."""
    if mention.quoted or mention.dep == "poss" or any(map(_is_namesake, (mention, *mention.kids("appos")))):
        return None
    head = syntax.first_conjunct(mention.head if mention.dep == "appos" else mention)
    if head.dep == "nsubj":
        return head.head if head.head.dep not in ("relcl", "acl", "pcomp") else None
    following = mention.beside(1)
    opens = all(word.dep in ("det", "poss", "compound", "amod") for word in _before(mention))
    return following if opens and following and _is_finite(following) else None


def _before(word: Token) -> list[Token]:
    return [token for token in word.sentence.tokens if token.i < word.i]


def _is_finite(word: Token) -> bool:
    """By its spelling, since the parser takes many a verb after a name for a noun."""
    return any(
        (stem := lexicon.lemma(word.low, tag)) != word.low and lexicon.senses(stem, "verb")
        for tag in ("VBZ", "VBD")
    )


def _is_namesake(mention: Token) -> bool:
    """ "Little Ada" and "a marble Ada" are not Ada."""
    return any(
        word.low in _NAMESAKES
        for word in (*mention.children, mention.beside(-1))
        if word and word.i < mention.i
    )


def deed(story: Story, main: Token, is_in_view: bool) -> Token | None:
    """The first verb of a clause that shows its subject alive. A body that is in view may sit and stare."""
    if _tells_of_a_life(story, main):
        return None
    following = (verb for first in syntax.conjuncts(main) for verb in first.kids("conj", "advcl", "xcomp"))
    own = [main, *(verb for verb in following if not verb.child("nsubj", "nsubjpass"))]
    is_laid_out = is_in_view or main.sentence.has(_REMAINS)
    return next((verb for verb in own if _takes_life(verb, is_laid_out)), None)


def _takes_life(verb: Token, is_laid_out: bool) -> bool:
    lemma = verb.lemma if verb.is_verb else lexicon.lemma(verb.lemma, "VBD")
    if not modes.stance(verb).happens or (verb.dep != "ROOT" and verb.tag == "VBN") or verb.child("auxpass"):
        return False
    if lemma in _STILL or not lexicon.senses(lemma, "verb"):
        return False
    return not is_laid_out if lemma in _LIFELIKE else lexicon.category(lemma, "verb") not in _INWARD


def _tells_of_a_life(story: Story, verb: Token) -> bool:
    """Whether a clause looks back on what someone did while alive, or quotes what they wrote."""
    sentence = verb.sentence
    told = {token.lemma for token in sentence.tokens if not token.quoted}
    if verb.lemma in _VOICING and not told.isdisjoint(_WRITINGS):
        return True
    if _tense(verb) not in ("VBD", "VBN"):
        return False
    is_habit = any(child.lemma in _HABITUAL for child in verb.children) or "every" in told
    return verb.lemma in _LIFELONG or is_habit or _is_told_in_the_present(story, sentence.passage.setting)


def _tense(verb: Token) -> str:
    return next(iter(syntax.auxiliaries(verb)), verb).tag


@derived
def _is_told_in_the_present(story: Story, setting: Setting) -> bool:
    roots = (sentence.root for passage in story.passages(setting) for sentence in passage.sentences)
    tenses = Counter(_tense(root) for root in roots if not root.quoted)
    return tenses["VBZ"] + tenses["VBP"] > 2 * tenses["VBD"]
