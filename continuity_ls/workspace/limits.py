"""How much is read. Each limit is far above what a series of five million words needs."""

LARGEST_TEXT = 64_000_000  # bytes in a text file, or in what an archive unpacks to
LARGEST_DOCUMENT = 256_000_000  # bytes in a Word or PDF file, pictures included
MOST_FILES = 50_000  # of the kinds that are read
MOST_ENTRIES = 500_000  # files and folders of any kind
DEEPEST_NESTING = 32  # folders within folders, and lists within lists
LONGEST_PARAGRAPH = 100_000  # characters
MOST_PAGES = 20_000  # in a PDF
