"""Measures the solver beside its peers and its targets."""
