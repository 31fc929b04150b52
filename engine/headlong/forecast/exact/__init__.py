"""Exact odds, from an absorbing Markov chain of the reachable states.

A state is split into its runners' totals and a state key, which is everything else (`state_keys`). Play runs on all the
states of one key at once, with arrays for totals and dice (`batched_int`), once for each path through the rules
(`branches`). `markov_chain` builds the chain from those, and `linear_system` solves it, one strongly connected
component (`components`) at a time. `solver` chooses the chain's bounds, and reuses the chains in `chain_cache`.
"""
