"""Stage 4. Running a notebook in a confined process, and keeping it within limits."""
