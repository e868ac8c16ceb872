class WorkspaceError(Exception):
    """Something could not be opened or written. The message names the file and the cause, for the writer."""


class Unreadable(Exception):
    """A file's contents cannot be used. The message is the cause, as a clause: "it is encrypted"."""
