"""Whether a thing that a world lacks is really there in a scene, and whose it is."""

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.readers.limits.bans import Rule
from continuity_ls.reading.readers.limits.terms import listed
from continuity_ls.reading.signs import ends_phrase
from continuity_ls.reading.tokens import Token

_NEAR = 7  # words within which "toy" or "painted" is about a thing


def is_really_there(noun: Token, rule: Rule) -> bool:
    """Whether a noun stands for the thing itself, rather than for a likeness or a memory of it."""
    if noun.is_verb and noun.lemma in listed("weather"):
        return all(doer.low == "it" for doer in syntax.actors(noun))  # not so when blows rain down
    verb = syntax.verb_of(noun)
    is_only_minded = verb.lemma in listed("minding") or noun.head.low in ("about", "without")
    is_bare = not noun.child("det", "poss", "nummod")
    is_general = is_bare and (noun.quoted or (noun.is_plural and noun.head.low in ("to", "for")))
    is_anothers = verb.dep == "relcl" and verb.lemma == "have" and noun.head is verb and not rule.owner
    if (
        not _names_a_thing(noun, rule)
        or is_anothers
        or is_only_minded
        or is_general
        or _is_a_likeness(noun)
        or _is_a_figurine(noun)
    ):
        return False
    is_used = verb.lemma not in listed("inert") and noun.dep in ("nsubj", "dobj", "nsubjpass")
    if rule.at_work:
        return is_used and not modes.stance(noun).earlier
    return not rule.is_single or _is_one_of_several(noun)


def _is_a_likeness(noun: Token) -> bool:
    near = filter(None, map(noun.beside, range(-_NEAR, _NEAR + 1)))
    return any(word.lemma in listed("likenesses") for word in (*near, *noun.ancestors()))


def _names_a_thing(noun: Token, rule: Rule) -> bool:
    """Not so in "dog tired", "horse chestnut", "he is a dog" or "the Dragon"."""
    if lexicon.category(rule.deed.thing) == "substance" and noun.dep == "compound":
        return not noun.text.istitle()
    is_head = ends_phrase(noun) or noun.word(1) in listed("fittings")
    is_name = noun.text.istitle() and noun.word(-1) not in ("", "“")
    is_label = (
        noun.dep == "amod"
        or (noun.head.tag == "JJ" and noun.dep == "npadvmod")
        or (noun.dep == "attr" and noun.head.child("nsubj") is not None)
    )
    is_joined = "-" in (noun.word(1), noun.word(-1))
    return noun.tag[:2] in ("NN", "JJ") and is_head and not (is_name or is_label or is_joined)


def _is_a_figurine(noun: Token) -> bool:
    """ "A sugar mouse", "a dog made of rubber"."""
    stuffs = (word.lemma for word in noun.kids("compound", "nmod"))
    is_stuff = any(lexicon.category(stuff) in ("substance", "food", "artifact") for stuff in stuffs)
    is_made = any(word.word(1) in ("of", "from", "out") for word in noun.sentence.find({"make"}))
    return (is_stuff or is_made) and lexicon.is_a(noun.lemma, "animal")


def _is_one_of_several(thing: Token) -> bool:
    is_a_month = (
        thing.word(-1) == "many" or thing.word(1) in ("ago", "later", "old") or thing.head.low == "for"
    )
    return (thing.is_plural or thing.word(-1) in ("second", "other", "smaller", "larger")) and not is_a_month


def is_theirs(thing: Token, owner: str) -> bool:
    """Whether it is "the ship's guns" or "our guns", or the ship is at least in the sentence."""
    whose = syntax.possessor(thing) or syntax.possessor(thing.head)
    names = {owner, owner.lower().rpartition(" ")[2]}
    if whose is None or whose.low in ("its", "her"):
        return thing.sentence.has(names)
    return (
        whose.low == "our"
        or whose.lemma in names
        or (whose.entity is not None and whose.entity.name == owner)
    )
