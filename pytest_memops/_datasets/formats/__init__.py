"""The public benchmarks, one module for each."""
