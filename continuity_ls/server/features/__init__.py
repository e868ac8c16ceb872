"""One module for each feature. Importing it registers it with the server."""
