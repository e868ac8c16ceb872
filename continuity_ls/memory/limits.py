"""How much a request may hold."""

from continuity_ls.workspace.errors import WorkspaceError

LONGEST_ID = 200  # characters
LONGEST_TEXT = 20_000  # of a prompt or a description
LONGEST_SCENE = 100_000
TOKEN_BUDGET = 400  # for a context, unless another is given
MOST_DRIFTS = 100  # that promotion may be made to wait for
LARGEST_BUDGET = 10**12  # bytes


def require(name: str, text: str, longest: int = LONGEST_TEXT, may_be_blank: bool = False) -> None:
    if len(text) > longest:
        raise WorkspaceError(f"The {name} is longer than {longest:,} characters.")
    if not (may_be_blank or text.strip()):
        raise WorkspaceError(f"The {name} is empty.")
    if "\0" in text or text != text.encode(errors="replace").decode():
        raise WorkspaceError(f"The {name} is not text: it has a null character, or bytes that are not UTF-8.")
