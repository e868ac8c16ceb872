"""The tables of a store. A change to them needs a new VERSION, and a step that upgrades the last."""

from sqlalchemy import BigInteger, Column, Index, Integer, MetaData, Table, Text

VERSION = 1
metadata = MetaData()

# One row
header = Table(
    "canon_header",
    metadata,
    Column("version", Integer, nullable=False),
    Column("turns", Integer, nullable=False, default=0),
    Column("budget", BigInteger, nullable=False),
    Column("size", BigInteger, nullable=False, default=0),
    Column("trimmed_size", BigInteger, nullable=False, default=0),
)

# Ids that count up, such as "shot-007" to "shot-950", share a row.
sources = Table(
    "canon_sources",
    metadata,
    Column("pattern", Text, primary_key=True),
    Column("low", Integer, primary_key=True, autoincrement=False),
    Column("high", Integer, nullable=False),
    Column("turn", Integer, nullable=False),  # of `low`
)

# The fields of a Sighting, in order, and then its verdict
sightings = Table(
    "canon_sightings",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("attribute", Text, primary_key=True),
    Column("value", Text, nullable=False),
    Column("senses", Text, nullable=False),
    Column("quote", Text, nullable=False),
    Column("change", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("turn", Integer, primary_key=True, autoincrement=False),
    Column("promote_after", Integer, nullable=False),
    Column("verdict", Text, nullable=False),  # as last ruled, for the scores
    Index("canon_sightings_by_turn", "turn"),
)

aliases = Table(
    "canon_aliases",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("alias", Text, primary_key=True),
    Column("turn", Integer, nullable=False),
)

# The verdicts on sightings that were dropped to keep within the budget
tallies = Table(
    "canon_tallies",
    metadata,
    Column("attribute", Text, primary_key=True),
    Column("verdict", Text, primary_key=True),
    Column("number", Integer, nullable=False),
)
