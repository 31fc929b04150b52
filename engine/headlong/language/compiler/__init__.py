"""Compiles the declarations of a symbol table into a `Ruleset`. The entry point is `ruleset.compile_chain`."""
