"""A file's text before anything is made of it, and what its name says of its format."""

from dataclasses import dataclass, field
from functools import lru_cache

REMEMBERED = 1 << 17  # names; every one is looked at again when any file is added

MARKDOWN = frozenset({".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"})
FOUNTAIN = frozenset({".fountain", ".spmd"})
YAML = frozenset({".yaml", ".yml"})
SPREADSHEET = frozenset({".csv", ".tsv"})
NOVELWRITER = ".nwd"
EDITABLE = MARKDOWN | FOUNTAIN | YAML | SPREADSHEET | {".txt", ".text", NOVELWRITER}
READ_ONLY = frozenset({".docx", ".fdx", ".rtf", ".pdf"})
UNSUPPORTED = frozenset({".doc", ".odt", ".pages", ".epub", ".tex", ".xlsx", ".fadein", ".twee", ".ink"})


@dataclass(frozen=True, slots=True)
class Source:
    text: str = field(default="", repr=False)  # of a read-only format, as Markdown or Fountain
    fault: str = ""  # why it could not be read
    pages: tuple[int, ...] = ()  # where each page begins in `text`
    is_pending: bool = False  # slow to read, so left until it proves to be needed


def name_of(file: str) -> str:
    return file.rpartition("/")[2]


def folder_of(file: str) -> str:
    return file.rpartition("/")[0]


def folders_of(file: str) -> list[str]:
    return file.split("/")[:-1]


@lru_cache(REMEMBERED)
def suffix_of(file: str) -> str:
    name = name_of(file)
    return name[name.rindex(".") :].lower() if "." in name[1:] else ""


@lru_cache(REMEMBERED)
def stem_of(file: str) -> str:
    name = name_of(file)
    return name[: len(name) - len(suffix_of(name))]


def is_within(file: str, folder: str) -> bool:
    return not folder or file.startswith(f"{folder}/")
