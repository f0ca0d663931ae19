"""From a folder of submitted files to a notebook rebuilt on the master."""
