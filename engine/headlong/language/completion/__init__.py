"""Completion of the word at a position in a ruleset's text."""
