"""Finding a slip that nobody listed, by trying small edits of the student's own code on the visible cases."""
