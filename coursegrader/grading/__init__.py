"""Judging a rebuilt notebook, and grading a class."""
