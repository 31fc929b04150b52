"""Times Headlong against its peers. Run `python -m benchmarks` in the checkout."""
