"""From the gradebook to feedback, the class report and exports."""
