class WorkspaceError(Exception):
    """Something could not be opened or written. The message names the file and the cause, for the writer."""
