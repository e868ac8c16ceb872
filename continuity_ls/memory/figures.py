"""Figures that belong to something named: "its price is $59", "has a range of 40 km"."""

from collections.abc import Iterator
from itertools import takewhile

from continuity_ls.memory.values import Value
from continuity_ls.reading import modes, numbers
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token


def figure(link: Token) -> Iterator[Value]:
    """The figure after "is", "of" or, as in "raise its price to $30", "to"."""
    if link.lemma != "be" and link.low not in ("of", "to"):
        return
    tokens = link.sentence.tokens
    at = link.i - tokens[0].i
    ahead = [
        word
        for word in takewhile(lambda w: w.low not in (",", ".", ";", "and", "("), tokens[at + 1 : at + 6])
        if word.low != "now"
    ]
    number = next((found[0] for word in ahead[:2] if (found := numbers.number_at(word))), None)
    label = list(takewhile(lambda w: w.tag[:2] in ("NN", "JJ") and w.tag != "NNP", reversed(tokens[:at])))[
        ::-1
    ]
    start = label[0].beside(-1) if label else None
    if number is None or start is None or label[-1].lemma == "age":
        return
    is_had = link.low == "of" and start.word(-1) in ("has", "have")
    owner = start.beside(-2) if is_had else start.beside(-1) if start.tag == "POS" else start
    if owner and owner.entity and owner.entity.is_named and not modes.stance(link).negated:
        unit = next(
            (word.low[0] for word in ahead[1:2] if word.text.isalpha() and not numbers.is_number(word.low)),
            "",
        )
        senses = frozenset({f"figure:{float(number)}", *[f"unit:{unit}"] * bool(unit)})
        attribute, span = " ".join(word.low for word in label), Span.over(*ahead)
        yield Value(
            owner.entity.name,
            attribute,
            span.text,
            senses,
            "figure",
            link,
            Span.over(*label, *ahead),
            is_news=link.low == "to",
        )
