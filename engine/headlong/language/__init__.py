"""The `.chase` rules language: compiles ruleset files into a `Ruleset`, or raises `RulesetError`.

`loader` is the entry point. Each subpackage imports only from those before it: model, syntax, analysis, compiler.
"""
