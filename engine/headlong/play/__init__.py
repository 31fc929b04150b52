"""Pure play: a ruleset, a state and a command produce the next state and its log entry.

`reducer.apply_command` is the entry point. `input` parses scenes and commands, `handlers` validates and executes each
command, `mechanics` implements the rules on a `WorkingState`, and `model` holds the immutable, stored types.
"""
