"""The shapes of the model's answers. It gives quotes, never offsets."""

from typing import Literal

from pydantic import BaseModel

Kind = Literal[
    "attribute",
    "relationship",
    "name",
    "death",
    "body",
    "object",
    "ability",
    "knowledge",
    "place",
    "time",
    "rule",
    "event",
]


class Statement(BaseModel):
    quote: str
    subject: str
    kind: Kind
    attribute: str
    value: str
    topics: str


class Extracted(Statement):
    mode: Literal["narrated", "said", "remembered"]
    is_change: bool


class Reference(BaseModel):
    quote: str
    name: str
    kind: Literal["person", "brand", "organisation", "work"]
    is_disparaging: bool


class Planted(BaseModel):
    """Something that a reader will expect to come back."""

    quote: str
    awaited: str
    topics: str


class Aside(BaseModel):
    """A run of sentences that is not in the story's present."""

    first_words: str
    last_words: str
    time: Literal["flashback", "dream"]


class Extraction(BaseModel):
    claims: list[Extracted]
    asides: list[Aside]
    references: list[Reference]
    setups: list[Planted]


class BibleFact(Statement):
    line: int
    holds: Literal["throughout", "since_backstory", "from_event", "planned"]
    start_event: str
    end_event: str
    branch: str


class BibleEntity(BaseModel):
    line: int
    name: str
    aliases: list[str]


class BibleEvent(BaseModel):
    line: int
    name: str
    is_backstory: bool
    chapter: int | None


class BibleBranch(BaseModel):
    line: int
    name: str
    from_event: str


class Additions(BaseModel):
    """Add to canon. A fact with the line and quote of an earlier one replaces it."""

    entities: list[BibleEntity]
    events: list[BibleEvent]
    branches: list[BibleBranch]
    facts: list[BibleFact]


class Search(BaseModel):
    """Look up the entities, events and branches already in canon whose names are like these."""

    names: list[str]


class Contradiction(BaseModel):
    quote: str
    facts: list[int]
    other_quote: str
    kind: Kind
    subject: str
    message: str
    confidence: float


class Judgement(BaseModel):
    contradictions: list[Contradiction]


class Clash(BaseModel):
    fact: int
    contradicts: list[int]
    kind: Kind
    message: str
    confidence: float


class HistoryJudgement(BaseModel):
    clashes: list[Clash]


class LooseThread(BaseModel):
    setup: int
    message: str


class Threads(BaseModel):
    loose: list[LooseThread]


class Rewrite(BaseModel):
    find: str
    replace: str


class Agreement(BaseModel):
    agrees: bool
    reason: str
