"""Ways to die, by the words for them in data/manners.toml."""

from continuity_ls.reading import lexicon

_TOPIC = "manners"
_TABLES = {table: lexicon.groups(_TOPIC, table) for table in ("ways", "poisons", "fevers", "diseases")}
_SHOWN: dict[str, str] = lexicon.data(_TOPIC)["shown"]
_EXACT = {word: way for table in _TABLES.values() for word, way in table.items()}


def _choice(listed: str) -> frozenset[str]:
    names = (name.replace("_", " ") for name in listed.split())
    return frozenset(way for name in names for way in _TABLES.get(name, {name: name}).values())


# Each word, with the ways that it may mean. Two tellings agree if they have a way in common.
WAYS = {word: frozenset({way}) for word, way in _EXACT.items()} | {
    word: _choice(listed) for word, listed in lexicon.data(_TOPIC)["loosely"].items()
}
# Poisons and diseases by name, which a story seldom brings up idly
NAMED = frozenset(_EXACT.keys() - _TABLES["ways"].keys()) - lexicon.words(_TOPIC, "idle")
NATURAL = WAYS["illness"] | {"hunger or thirst"}


def listed(name: str) -> frozenset[str]:
    return lexicon.words(_TOPIC, name)


def shown(word: str) -> str:
    """What to call the cause that a word gives."""
    is_named = word in NAMED or word not in _EXACT
    return _SHOWN.get(word, word) if is_named else _EXACT[word]
