"""RTF, as Scrivener and word processors save it."""

import re

from striprtf.striprtf import rtf_to_text

from continuity_ls.workspace.conversion.paragraphs import as_text
from continuity_ls.workspace.errors import Unreadable
from continuity_ls.workspace.sources import Source

_SCRIVENER_MARKUP = re.compile(r"<!?\$[^<>\n]*>|\{\\Scrv_(annot|fn).*?\\end_Scrv_\1\}", re.DOTALL)


def read(data: bytes) -> Source:
    if data and not data.lstrip().startswith(rb"{\rtf"):
        raise Unreadable("it is damaged, or is not RTF")
    try:
        text: str = rtf_to_text(data.decode("cp1252", "replace"), errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError) as error:
        raise Unreadable("it is damaged") from error
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF spells an emoji in halves
    return Source(as_text(_SCRIVENER_MARKUP.sub("", text).splitlines()))
