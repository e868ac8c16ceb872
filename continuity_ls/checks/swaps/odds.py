"""How likely a changed value is a slip, given how the rest of the book tells it."""

from math import inf, log1p

from continuity_ls.checks.odds import chance, weighed
from continuity_ls.checks.swaps.sameness import sameness
from continuity_ls.checks.swaps.surroundings import Surroundings
from continuity_ls.checks.swaps.tellings import Tellings
from continuity_ls.reading import lexicon
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_WEIGHTS: dict[str, float] = lexicon.data("particulars")["odds"]
_CLOSE = {frozenset(each.split("/")) for each in lexicon.words("particulars", "close")}
_LEAST = -1.5  # log odds of being one fact
_CONCRETE = ("artifact", "body", "animal")


def odds(story: Story, tellings: Tellings, earlier: int, later: int) -> float:
    """The log odds for two tellings, given by their places in the history."""
    first, second = tellings.all[earlier], tellings.all[later]
    if (same := sameness(story, first.claim, second.claim)) < _LEAST:
        return -inf
    signs = {"any": 1, "sameness": same, "values": log1p(len({each.claim.families for each in tellings.all}))}
    signs |= _support(story, tellings, earlier, "earlier") | _support(story, tellings, later, "later")
    signs |= _setting(first, second)
    return round(weighed(signs, _WEIGHTS), 3)


def _support(story: Story, tellings: Tellings, number: int, side: str) -> dict[str, float]:
    """A slip stands alone, and the truth is often told again."""
    claims = [each.claim for each in tellings.all]
    own = claims[number]
    agreeing = [n for n, other in enumerate(claims) if other.agrees(own) and other.passage is not own.passage]
    pairs = (sorted((number, other)) for other in tellings.closest(number, 4, agreeing))
    surest = max((chance(sameness(story, claims[a], claims[b])) for a, b in pairs), default=0)
    return {f"{side} is told again": surest, f"{side} value is common": log1p(len(agreeing))}


def _setting(first: Surroundings, second: Surroundings) -> dict[str, float]:
    one, other = first.claim, second.claim
    everyone = {hook for hook in first.paragraph | second.paragraph if isinstance(hook, Mention)}
    return {
        "close values": any(frozenset((a, b)) in _CLOSE for a in one.families for b in other.families),
        "one of several": first.is_listed or second.is_listed,
        "a fresh one": second.article == "a",
        "a known one": second.article in ("the", "her"),
        "one owner": first.owner == second.owner != "",
        "two owners": bool(first.owner and second.owner) and first.owner != second.owner,
        "characters near both": sum(min(first.hooks.get(h, 0), second.hooks.get(h, 0)) for h in everyone),
        "characters in both": len(everyone & first.paragraph & second.paragraph) / (1 + len(everyone)),
        "both are so": one.stance.given.is_so and other.stance.given.is_so,
        "one kind": bool(first.kind & second.kind),
        "plural": other.noun.is_plural,
        "people": lexicon.category(other.subject) == "person" or other.noun.tag[:3] == "NNP",
        "clothing": lexicon.is_a(other.subject, "clothing"),
        "concrete": lexicon.category(other.subject) in _CONCRETE,
    }
