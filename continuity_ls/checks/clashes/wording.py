"""A sentence worded so that it can be read on its own."""

from collections.abc import Iterator

from continuity_ls.checks.clashes.words import named
from continuity_ls.reading.parser import PLAIN_QUOTES
from continuity_ls.reading.tokens import Sentence, Token

_SURE = 0.5
_NEAR = 12  # words and marks


def worded(sentence: Sentence) -> str:
    """After its note's headings, and with names filled in: "She (Ines) frowned." """
    passage, text = sentence.passage, sentence.passage.paragraph.text
    written = [token for token in sentence.tokens if not token.is_supplied]
    headings = filter(None, (passage.topic and passage.topic.name, passage.paragraph.label))
    words, at = "".join(f"{heading}: " for heading in headings), written[0].start if written else 0
    for token in _stand_ins(written):
        words += f"{text[at : token.end]} ({named(token)})"
        at = token.end
    return (words + text[at : written[-1].end if written else 0]).translate(PLAIN_QUOTES)


def words_around(word: Token) -> str:
    near = [token for token in word.sentence.tokens if abs(token.i - word.i) <= _NEAR]
    return word.passage.paragraph.text[near[0].start : near[-1].end].translate(PLAIN_QUOTES)


def _stand_ins(tokens: list[Token]) -> Iterator[Token]:
    """The first pronoun or description for each member of the cast who has not been named."""
    met = {""}
    for token in tokens:
        if (name := named(token)) not in met and token.text not in name and token.sure >= _SURE:
            yield token
        met.add(name)
