"""Ruleset and scene files on disk."""
