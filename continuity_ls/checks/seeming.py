"""Where the dead may act, and lost things be at hand, after all: in a memory, a dream or a picture."""

from continuity_ls.reading import conditions, modes, syntax
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.time.ages import Age
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story.story import Story
from continuity_ls.story.unmarked import CHILDHOOD, is_an_interlude

_REVERIES, _WAKING = conditions.words("reveries"), conditions.words("waking")
_LIKENESSES = conditions.words("likenesses")
_SEEMING = _REVERIES | _LIKENESSES
_YOUNG = ("child", "boy", "girl")
_REACH = 6  # paragraphs that a dream or memory may run on for


def only_seems(story: Story, mention: Token) -> bool:
    """Whether a mention stands in a picture, or in a dream or memory that an earlier sentence began."""
    sentence = mention.sentence
    is_seeming = _is_framed(mention) and not _is_the_one_musing(mention)
    if is_seeming or _is_recalled(mention) or _wakes_after(story, sentence):
        return True
    if is_an_interlude(story, sentence) or _is_a_child_again(mention):
        return True
    for passage in reversed(story.around(mention.passage, before=_REACH)):
        is_own = passage is mention.passage
        for before in reversed(passage.sentences[: sentence.index] if is_own else passage.sentences):
            if _tells_of(before, _WAKING):
                return False
            if _looks_back(before, mention) if is_own else _opens_a_reverie(before):
                return True
        if not is_own and not _goes_on_with(passage, mention):
            break
    return False


def _is_a_child_again(mention: Token) -> bool:
    """Whether the sentence makes someone a child, as it would in a memory or for a namesake."""
    first = mention.sentence.tokens[0]
    if (first.low, first.word(2)) == ("a", "again") and first.word(1) in _YOUNG:
        return True
    ages = (claim for claim in mention.passage.claims if isinstance(claim, Age) and claim.most <= CHILDHOOD)
    return any(not age.token.quoted and age.token.sentence is mention.sentence for age in ages)


def _tells_of(sentence: Sentence, lemmas: frozenset[str]) -> bool:
    return bool(_cues(sentence, lemmas))


def _cues(sentence: Sentence, lemmas: frozenset[str]) -> list[Token]:
    if not sentence.has(lemmas):
        return []
    found = (word for word in sentence.find(lemmas) if not word.quoted)
    return [
        word
        for word in found
        if not word.is_verb or not (word.lemma in _LIKENESSES or modes.stance(word).negated)
    ]


def _is_framed(mention: Token) -> bool:
    """Whether its own sentence makes it a seeming. One who later "shuts the screen" is not on it."""
    return any(
        cue.i < mention.i
        or cue.dep not in ("dobj", "pobj", "conj", "ccomp")
        or (cue.dep == "pobj" and cue.head.low != "of")
        or cue.lemma in ("dream", "memory", "ghost")
        for cue in _cues(mention.sentence, _SEEMING)
    )


def _is_the_one_musing(mention: Token) -> bool:
    """As in "she brushed her hair, and she remembered him", where only he is a memory."""
    cues = mention.sentence.find(_SEEMING)
    musers = (syntax.subject(cue) if cue.i > mention.i and cue.child("dobj") else None for cue in cues)
    return all(muser is not None and _is_in([muser], mention) for muser in musers)


def _is_recalled(mention: Token) -> bool:
    before = (word for word in mention.sentence.tokens if word.i < mention.i and not word.quoted)
    return any(modes.stance(word).frame is Mode.REMEMBERED for word in before)


def _looks_back(sentence: Sentence, mention: Token) -> bool:
    """Whether a sentence takes the rest of its paragraph out of the scene's own time."""
    stance = modes.stance(sentence.root)
    is_about = _is_in(sentence.tokens, mention)
    is_past = not sentence.root.quoted and (stance.long_ago or (is_about and stance.earlier))
    is_musing = any(word.word(1) in ("of", "back", "about") for word in sentence.find({"think"}))
    return is_past or is_musing or _tells_of(sentence, _SEEMING if is_about else _REVERIES)


def _opens_a_reverie(sentence: Sentence) -> bool:
    """ "She began to dream" leads on to the next paragraph. "She dreamed that he came" is told whole."""
    if sentence is not sentence.passage.sentences[-1]:
        return False
    cues = (word for word in sentence.find(_REVERIES) if not word.quoted)
    return any(word.child("ccomp") is None and word.head.low != "in" for word in cues)


def _goes_on_with(passage: Passage, mention: Token) -> bool:
    return any(token.quoted for token in passage.tokens) or _is_in(passage.tokens, mention)


def _is_in(tokens: list[Token], mention: Token) -> bool:
    return mention.entity is not None and any(token.entity == mention.entity for token in tokens)


def _wakes_after(story: Story, sentence: Sentence) -> bool:
    own, *following = story.around(sentence.passage, after=1)
    later = [*own.sentences[sentence.index :], *(each for p in following for each in p.sentences[:1])]
    wakings = (word for each in later for word in each.find(("wake", "awake")) if not word.child("dobj"))
    dreams = (word for each in later for word in each.find(("dream",)) if word.word(-1) in ("that", "this"))
    return any(not word.quoted for word in (*wakings, *dreams))
