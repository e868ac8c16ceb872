"""The same questions over HTTP and the Model Context Protocol."""
