"""What the tests, the benchmarks and the animation script share."""
