"""All SQL, the plug-ins, and every reliance on nbgrader's internals."""
