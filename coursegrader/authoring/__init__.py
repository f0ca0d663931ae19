"""Writing exercises: filling in and proving the tables in their test cells."""
