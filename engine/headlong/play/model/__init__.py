"""The immutable state of a chase, its steps and its log events."""
