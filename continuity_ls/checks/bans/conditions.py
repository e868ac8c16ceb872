"""Whether a ban's terms are met where its deed is seen: at night, inside the walls, without a wand."""

from continuity_ls.checks.bans.sightings import Sighting
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.readers.limits.bans import Ban
from continuity_ls.reading.readers.limits.terms import listed
from continuity_ls.reading.signs import members
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story.story import Story

_CIRCUMSTANCES = lexicon.groups("deeds", "circumstances")
_OPPOSITES: dict[str, str] = lexicon.data("deeds")["opposites"]
_FLEETING = frozenset({"twice", "silence"})  # these hold for one sentence only
_STAYING = 4  # paragraphs for which a place is taken to stay the same, and sentences for anything else
_INFERRED = 0.8  # the chance that a term is met when the sentence itself does not say so


def is_met(story: Story, ban: Ban, seen: Sighting) -> float:
    """The chance that it is."""
    condition = ban.condition - listed("everywhere")
    holds = _holds(story, condition, seen.cue) if condition else 1
    return holds * _lacks(story, ban.needs, seen) if ban.needs else holds


def _holds(story: Story, condition: frozenset[str], token: Token) -> float:
    """Goes by the last that was said of the condition, or of its opposite."""
    wanted = {_CIRCUMSTANCES.get(word, word) for word in condition}
    watched = wanted | {_OPPOSITES.get(word) for word in wanted}
    for sentence in _leading_up(story, token, is_place=wanted.isdisjoint(_CIRCUMSTANCES)):
        if named := [word for word in sentence.tokens if _circumstance(word) in watched]:
            if not all(_circumstance(word) in wanted and _is_present(word) for word in named):
                return 0
            return 1 if sentence is token.sentence else _INFERRED * wanted.isdisjoint(_FLEETING)
    return 0


def _circumstance(word: Token) -> str:
    is_unspoken = word.head.low == "without" and word.lemma in ("sound", "word", "speak", "whisper")
    return "silence" if is_unspoken else _CIRCUMSTANCES.get(word.lemma, word.lemma)


def _leading_up(story: Story, token: Token, *, is_place: bool) -> list[Sentence]:
    """A word's sentence, those before it, and its scene's heading, nearest first."""
    passage = token.passage
    above = story.around(passage, before=_STAYING if is_place else 1)[:-1]
    earlier = [sentence for each in above for sentence in each.sentences]
    earlier += passage.sentences[: token.sentence.index + 1]
    heading = story.passages(passage.setting)[0].sentences if passage.setting.scene.title else []
    return [*reversed(earlier if is_place else earlier[-_STAYING:]), *heading]


def _is_present(word: Token) -> bool:
    """Not so in "outside the school", "pulled off the iron ring" or "last night"."""
    head = word.head
    governing = (head, *head.kids("prt", "advmod"), head.head, *head.head.kids("prt"))
    is_left = any(each is not word and each.lemma in listed("leaving") for each in governing)
    stance = modes.stance(word)
    is_denied = stance.negated and head.low != "without"
    return not (is_left or is_denied or stance.modal or stance.long_ago or word.word(-1) == "last")


def _lacks(story: Story, needs: frozenset[str], seen: Sighting) -> float:
    """The chance that a deed is done without what it needs."""
    wanted = needs.union(*map(members, needs), *map(lexicon.derived, needs))
    nearby = (sentence for near in story.around(seen.cue.passage, before=1) for sentence in near.sentences)
    named = [word for sentence in nearby for word in sentence.find(wanted)]
    unaided = listed("unaided") | {f"{need}less" for need in wanted}
    if any(map(_is_missing, named)) or any(word.low in unaided for word in seen.cue.sentence.tokens):
        return 1
    has_instrument = not seen.deed.is_marvel and bool(syntax.objects_of(seen.cue, "with"))
    return _INFERRED if (has_instrument or seen.deed.verb == "reach") and not named else 0


def _is_missing(need: Token) -> bool:
    is_away = "away" in (need.word(1), need.word(2))
    return need.head.low == "without" or need.word(-1) == "no" or is_away or modes.stance(need).negated
