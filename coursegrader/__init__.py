"""All that only staff run: the nbgrader plug-ins and the `course` command."""
