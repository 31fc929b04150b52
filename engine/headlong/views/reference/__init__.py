"""The rules reference: a ruleset described in sentences."""
