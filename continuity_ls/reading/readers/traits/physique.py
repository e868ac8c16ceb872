"""What is said of a whole person: tall or short, thin or heavy, dark or fair."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, qualities, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.readers.traits.describing import before, is_possessive, listed, opener
from continuity_ls.reading.readers.traits.equated import said_to_be
from continuity_ls.reading.readers.traits.individuals import person, picked_out
from continuity_ls.reading.readers.traits.sitters import owner_of_part, portrayed, sitter
from continuity_ls.reading.readers.traits.trait import Reading, Sign, Slot, Trait
from continuity_ls.reading.tokens import Token

HEIGHT, BUILD = Slot("height", "height"), Slot("build", "build")
COMPLEXION = Slot("complexion", "complexion")
HAIR_COLOUR = Slot("hair colour", "hair_colour", "'s hair is")
SUGGESTED = 0.88  # the chance that a big man is tall, or that a thin face is a thin person's
_SHAPES = {word: slot for slot in (COMPLEXION, BUILD, HEIGHT) for word in qualities.table(slot.dimension)}
_SIZES, _BUILT = lexicon.groups("traits", "sizes"), lexicon.groups("traits", "built")
_STATURES = lexicon.groups("traits", "statures")
_SPEAKING = lexicon.words("identity", "speech_verbs")
_EVERYONE = ("anyone", "everyone", "most", "any", "anybody", "everybody", "rest", "all", "tallest")
_REACH = 14  # words from an adjective to its noun


@reads(_SHAPES)
def shape(word: Token) -> Iterator[Trait]:
    """As in "a stout woman" and "he was very tall"; but not "short of breath" or "too short to reach"."""
    is_relative = word.word(1) in ("with", "of", "on", "enough", "for", "to", "-") or word.word(-1) in (
        "too",
        "in",
    )
    is_compared = word.tag == "JJR" and word.word(2) not in _EVERYONE
    is_felt = word.low == "heavy" and word.dep != "amod" and word.quoted  # "I am heavy with sleep"
    if is_relative or is_compared or is_felt or word.word(-1) in listed("lengths") or _is_of_speech(word):
        return
    if _is_adjective(word) and (whose := portrayed(word)):
        # "How could I, a stout man, run?" and "tall Ada did not come" doubt only the verb.
        is_aside = word.dep == "amod" and (word.head.dep == "appos" or word.head.tag == "NNP")
        slot, reading = _SHAPES[word.lemma], Reading([word], word, is_aside, is_literal=word.tag != "JJR")
        yield slot.filled(whose, reading, word.lemma, qualities.families(slot.dimension, word.lemma))


def _is_adjective(word: Token) -> bool:
    """The tagger takes "plump" and "lean" for nouns or verbs in a list, and "portly" for an adverb."""
    is_listed = word.word(-1) == "," and word.word(1) in (",", "and", "as") and word.low == word.lemma
    return is_listed or word.tag[:2] == "JJ" or (word.dep == "conj" and word.head.tag == "JJ")


def _is_of_speech(word: Token) -> bool:
    """As in "he asked, very short" and a note's "Short, clipped sentences"."""
    if word.low == "short" and syntax.verb_of(word).lemma in _SPEAKING and word.word(1) == ".":
        return True
    nearby = word.passage.sentences[word.sentence.index :][:2]
    return word.low == "short" and word.start == 0 and any(each.has(listed("wording")) for each in nearby)


@reads(_SIZES.keys() - _SHAPES.keys())
def size(word: Token) -> Iterator[Trait]:
    """As in "a huge fellow", "a small woman" and "a giant of a man"."""
    is_likened = word.word(1) == "of" and word.word(2) == "a"
    ahead = (each for step in range(1, _REACH) if (each := word.beside(step)))
    noun = next((each for each in ahead if each.low in listed("adults")), None)
    if noun is None or not (noun.i == word.i + 3 if is_likened else word in before(noun)):
        return
    start = opener(word if is_likened else noun)
    # "My dear little woman" says nothing of size.
    is_fond = word.low == "little" and (word.quoted or word.word(-1) not in ("a", "the", ","))
    if start is None or start.tag != "DT" or is_fond or word.tag == "JJR" or word.word(1) == "-":
        return
    if whose := sitter(said_to_be(word) if is_likened else None) or sitter(noun):
        whose = whose if whose.is_stranger or is_likened else picked_out(whose, noun, word)
        reading = Reading([word], word, is_literal=False)
        slot = HEIGHT._replace(puts="a {}") if is_likened else HEIGHT
        yield slot.filled(whose.doubted(SUGGESTED), reading, word.low, [_SIZES[word.lemma]], Sign)


@reads({"height", "stature"})
def stature(noun: Token) -> Iterator[Trait]:
    """As in "her great height", "a man of low stature" and "above the middle height"."""
    words = before(noun)
    if words and words[-1].low in listed("middling"):
        words = [word for step in (-2, -3, -4) if (word := noun.beside(step))]
    word = next((word for word in words if word.low in _STATURES), None)
    if word and not noun.is_plural and (whose := sitter(_measured(noun, word))):
        reading = Reading([word, noun], noun, is_literal=False)
        yield HEIGHT.filled(whose, reading, _STATURES[word.low], [_STATURES[word.low]], Sign)


def _measured(noun: Token, word: Token) -> Token | None:
    start = opener(noun)
    if start and is_possessive(start):
        return noun.child("poss")
    link = word if word.tag == "IN" else noun.head
    if link.low != "of" and link is not word:
        return None
    return syntax.subject(link.head) if link.head.lemma == "be" else link.head


@reads({"build", "built"})
def built(word: Token) -> Iterator[Trait]:
    """As in "stoutly built"."""
    adverb = word.beside(-2 if word.word(-1) == "-" else -1)
    if word.low == "built" and adverb and adverb.low in _BUILT:
        whose = portrayed(word) or person(syntax.subject(word))
        reading = Reading([adverb, word], word, is_literal=False)
        if whose:
            yield BUILD.filled(whose, reading, f"{adverb.low} built", [_BUILT[adverb.low]])


@reads(listed("flesh") | listed("fat"))
def flesh(noun: Token) -> Iterator[Trait]:
    """As in "his bony face", "her plump arms" and "his paunch"."""
    table = qualities.table("build")
    words = [word for word in before(noun) if word.low in table and word.word(1) != "-"][:1]
    is_fat = noun.lemma in listed("fat") and noun.child("poss") is not None and noun.word(1) != "of"
    is_of_several = noun.low in ("faces", "bodies", "necks")
    if (words or is_fat) and noun.is_noun and not is_of_several and (whose := owner_of_part(noun)):
        reading = Reading(words or [noun], noun, is_given=True, is_literal=False)
        value = words[0].low if words else "heavy"
        yield BUILD.filled(whose.doubted(SUGGESTED), reading, value, table[value], Sign)


@reads({"tower"})
def towering(verb: Token) -> Iterator[Trait]:
    """As in "she towered over the others"."""
    over = verb.child("prep") if verb.is_verb and verb.word(1) in ("over", "above") else None
    is_all = over is not None and any(word.is_plural or word.low in _EVERYONE for word in over.subtree()[:5])
    if is_all and (whose := person(syntax.subject(verb))):
        reading = Reading([verb], verb, is_literal=False)
        yield HEIGHT.filled(whose.doubted(SUGGESTED), reading, "towering", ["tall"], Sign)


@reads({"dark", "fair"})
def colouring(word: Token) -> Iterator[Trait]:
    """As in "tall and dark" and "fair, with blue eyes". Alone, either word may mean something else."""
    is_listed = any(word.word(step) in _SHAPES for step in (-2, 2) if word.word(step // 2) in (",", "and"))
    is_portrait = is_listed or (word.word(1), word.word(2)) == (",", "with")
    if is_portrait and word.low == word.lemma and word.word(1) != "-" and (whose := portrayed(word)):
        reading, families = Reading([word], word), qualities.families("hair_colour", word.low)
        yield HAIR_COLOUR.filled(whose.doubted(SUGGESTED), reading, word.low, families, Sign)
