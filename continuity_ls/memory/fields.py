"""Rewrites JSON, YAML, XML or key=value pairs as the fields that a person would type."""

import json
import re
from collections.abc import Iterator

_QUOTED_KEY = re.compile(r"""["'][\w ]+["'] ?:""")
_QUOTED_VALUE = re.compile(r'\b[a-z_]+ ?[:=] ?"[\w ,-]+"')
_TAG = re.compile(r"^<\w+ |/?>$")
_LIST = re.compile(r"(?<=[:=]) ?\[([^\[\]{}:]*)\]")
_NAME_KEYS = ("name", "character", "char", "subject", "who", "person", "speaker", "actor", "entity", "id")
_NAMING = re.compile(rf"(?i)(?<![a-z] )\b(?:{'|'.join(_NAME_KEYS)}) ?: ?")
_GROUPING = re.compile(
    r"(?i)\b(?:characters|cast|people|subjects|appearance|attributes|traits|looks?) ?: ?(?=[{\[])"
)
_NESTED = re.compile(r"(?i)\b(hair|eyes|voice) ?: ?\{([^{}]*)\}")


def one_to_a_line(text: str) -> str:
    """JSON may spread someone over many lines, and name them last. Other text is left as it is."""
    try:
        return "\n".join(_records(json.loads(text))) or text
    except (ValueError, RecursionError):
        return text


def _records(data: object) -> Iterator[str]:
    """Each object that has a name, with that first."""
    if isinstance(data, dict):
        if key := next(
            (k for key in _NAME_KEYS for k in data if k.lower() == key and isinstance(data[k], str)), None
        ):
            yield json.dumps({key: data[key]} | data, ensure_ascii=False)
        else:
            data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from _records(each)


def as_fields(line: str) -> str:
    """`{"name": "Ada", "hair_colour": "red"}` becomes `Ada, hair colour: red`."""
    line = _TAG.sub("", line)
    if _QUOTED_KEY.search(line) or _QUOTED_VALUE.search(line) or "{" in line:
        line = re.sub(r"""["]|(?<!\w)'|'(?!\w)""", "", line)
    line = re.sub(
        r"(?<=[\w?])(?!(?i: (?:colou?r|length|style|pitch|timbre)) =)[ ,]+(?=[\w.]+ ?=)", ", ", line
    )
    line = re.sub(r"\b([A-Z]\w+)\.(?=[a-z_]+ ?[:=])", r"\1, ", line)
    line = re.sub(r" ?= ?", ": ", line.replace("_", " "))
    line = _LIST.sub(lambda found: f" {_series(found[1])}", line)
    line = _NESTED.sub(lambda found: f"{found[1]}: {_series(re.sub(r'[a-z ]+:', '', found[2]))}", line)
    line = re.sub(r":? ?[{}\[\]]+| / | ?(?:->|→) ?", ", ", _GROUPING.sub("", line))
    return _NAMING.sub("", line).strip(", ")


def _series(items: str) -> str:
    return " and ".join(item.strip() for item in items.split(","))
