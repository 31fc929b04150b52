"""Scenes and commands: their models, parsing and name resolution."""
