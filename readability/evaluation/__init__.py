"""Splits, metrics, significance tests and the benchmark grid."""
