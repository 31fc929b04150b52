"""View builders: they turn steps and rulesets into localized, redacted data for the GM or the players.

Parts of a view come from caches on the ruleset and are shared with other views, so callers must not mutate a view.
A builder that takes a `deadline` raises `DeadlineExceededError` when it expires.
"""
