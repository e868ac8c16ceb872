"""The colour of someone's eyes or hair: "her grey eyes", "his hair was red"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

_FAMILIES = [frozenset(listed.split()) for listed in lexicon.data("colours")["families"].values()]
_COLOURS = frozenset().union(*_FAMILIES)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Colour(Claim):
    def agrees(self, other: Self) -> bool:
        return any({self.value, other.value} <= family for family in _FAMILIES)


@reads({"eye", "hair"})
def colour_of_a_feature(feature: Token) -> Iterator[Colour]:
    owner = syntax.owner(feature)
    if not (owner and owner.entity and owner.entity.is_named):
        return
    for word in (*syntax.modifiers(feature), *syntax.complements(feature)):
        if word.lemma in _COLOURS:
            stance = modes.stance(word)
            yield Colour(
                subject=owner.entity.name,
                aspect=f"{feature.lemma} colour",
                value=word.lemma,
                token=word,
                span=Span.over(word, feature),
                stance=stance.given if word.i < feature.i and owner.dep == "poss" else stance,
                sure=owner.sure,
            )
