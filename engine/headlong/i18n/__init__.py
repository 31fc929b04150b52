"""The message catalogs, one directory of JSON files for each language, and message formatting."""
