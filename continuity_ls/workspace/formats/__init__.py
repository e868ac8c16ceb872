"""One module for each way of writing a file, and the parts that they share."""
