"""Things that come back from their fates, and clothes that change by themselves."""
