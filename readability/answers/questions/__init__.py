"""Predicting which reader will miss which question."""
