"""Stage 5. Judging what ran, and storing the scores."""
