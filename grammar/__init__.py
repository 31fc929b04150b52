"""The grammar of the rules language."""
