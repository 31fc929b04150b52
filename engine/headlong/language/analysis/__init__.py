"""Semantic analysis: inheritance, name resolution, type checking, interval analysis and warnings."""
