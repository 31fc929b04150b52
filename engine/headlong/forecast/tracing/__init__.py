"""A tracing compiler for functions of a `WorkingState`, which lets the sampler run play many times faster.

A function runs once on a `TracedState`, whose contents are `symbols`. That records a `trace`: the conditions that the
function tested, and the values that it stored, as Python expressions over the real state. Whatever the function
computed from the ruleset alone has disappeared from it. A `trace_tree` compiles the traces of one function, and runs
them in its place on any state that passes the same tests.

The tracer knows no rule, and nothing about the order of play.
"""
