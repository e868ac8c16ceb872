"""A file's text, before anything is made of it."""

from dataclasses import dataclass, field

MARKDOWN = frozenset({".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"})
FOUNTAIN = frozenset({".fountain", ".spmd"})
YAML = frozenset({".yaml", ".yml"})
TEXT = MARKDOWN | FOUNTAIN | YAML | {".txt", ".text"}


@dataclass(frozen=True, slots=True)
class Source:
    text: str = field(default="", repr=False)
    fault: str = ""  # why it could not be read


def suffix_of(file: str) -> str:
    name = file.rpartition("/")[2]
    return name[name.rindex(".") :].lower() if "." in name[1:] else ""


def stem_of(file: str) -> str:
    name = file.rpartition("/")[2]
    return name[: len(name) - len(suffix_of(name))]


def folders_of(file: str) -> list[str]:
    return file.split("/")[:-1]
