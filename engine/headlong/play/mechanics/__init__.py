"""Rolls, targets, effects and turns, applied to a WorkingState."""
