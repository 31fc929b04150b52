"""The compiled form of a ruleset, and its diagnostics."""
