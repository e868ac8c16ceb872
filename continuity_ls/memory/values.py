"""What one clip or note says of one attribute."""

from dataclasses import dataclass

from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

CLOTHES, NONE, TIE = "clothes", "none", "tie to "
PRESENT, ABSENT = frozenset({"presence:yes"}), frozenset({"presence:no"})


@dataclass(frozen=True, slots=True)
class Value:
    subject: str  # as the passage's own cast has it
    attribute: str
    value: str
    senses: frozenset[str]
    dimension: str
    token: Token
    span: Span
    is_implied: bool = False  # too vague to found canon on, though it can contradict it
    is_news: bool = False  # told as coming about
    words: tuple[Token, ...] = ()  # all those that it was read from, ending with what they describe

    @property
    def noun(self) -> Token:
        return self.words[-1] if self.words else self.token
