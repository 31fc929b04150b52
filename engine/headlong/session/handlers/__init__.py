"""One function for each request type, whose return value is the `result` of the answer. See dispatcher.py."""
