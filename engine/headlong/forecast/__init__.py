"""Computes the odds of a chase by running the code that resolves live rolls.

`policy` fixes every decision, which makes a chase a Markov chain. `exact` solves that chain. `sampling` simulates it
when it has too many states, through the compiled traces of `tracing`. `odds` chooses between the two, and `forecasts`,
`compare` and `fairness` build on `odds`.
"""
