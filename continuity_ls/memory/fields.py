"""Rewrites a line of JSON, YAML, XML or key=value pairs as the fields that a person would type."""

import re

_QUOTED_KEY = re.compile(r"""["'][\w ]+["'] ?:""")
_QUOTED_VALUE = re.compile(r'\b[a-z_]+ ?[:=] ?"[\w ,-]+"')
_TAG = re.compile(r"^<\w+ |/?>$")
_LIST = re.compile(r"(?<=[:=]) ?\[([^\[\]{}:]*)\]")
_NAMING = re.compile(
    r"(?i)(?<![a-z] )\b(?:id|name|character|char|subject|who|person|speaker|actor|entity) ?: ?"
)
_GROUPING = re.compile(
    r"(?i)\b(?:characters|cast|people|subjects|appearance|attributes|traits|looks?) ?: ?(?=[{\[])"
)
_NESTED = re.compile(r"(?i)\b(hair|eyes|voice) ?: ?\{([^{}]*)\}")


def as_fields(line: str) -> str:
    """`{"name": "Ada", "hair_colour": "red"}` becomes `Ada, hair colour: red`."""
    line = _TAG.sub("", line)
    if _QUOTED_KEY.search(line) or _QUOTED_VALUE.search(line) or "{" in line:
        line = re.sub(r"""["]|(?<!\w)'|'(?!\w)""", "", line)
    line = re.sub(r"(?<=[\w?])[ ,]+(?=[\w.]+ ?=)", ", ", line)
    line = re.sub(r"\b([A-Z]\w+)\.(?=[a-z_]+ ?[:=])", r"\1, ", line)
    line = re.sub(r" ?= ?", ": ", line.replace("_", " "))
    line = _LIST.sub(lambda found: f" {_series(found[1])}", line)
    line = _NESTED.sub(lambda found: f"{found[1]}: {_series(re.sub(r'[a-z ]+:', '', found[2]))}", line)
    line = re.sub(r":? ?[{}\[\]]+| / | ?(?:->|→) ?", ", ", _GROUPING.sub("", line))
    return _NAMING.sub("", line).strip(", ")


def _series(items: str) -> str:
    return " and ".join(item.strip() for item in items.split(","))
