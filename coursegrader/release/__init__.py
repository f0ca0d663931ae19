"""Stage 1. From `source/` to what students get, and to the gradebook's copy of the tests."""
