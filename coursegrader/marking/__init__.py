"""Marking by hand: one question at a time across a class, on a page that Jupyter serves or that works offline."""
