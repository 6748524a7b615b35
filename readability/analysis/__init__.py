"""Texts as token ids, sentence bounds and one table row per distinct word."""

from readability.analysis.analysis import Analysis
from readability.analysis.analyzer import Analyzer
from readability.analysis.words import Column, WordBatch, WordTable

__all__ = ["Analysis", "Analyzer", "Column", "WordBatch", "WordTable"]
