"""Estimated odds, from a seeded Monte Carlo simulation.

`sampler` plays chases through the steps of `compiled_play`, and `estimates` turns them into chances with a margin.
"""
