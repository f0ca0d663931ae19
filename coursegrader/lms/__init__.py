"""Canvas and Moodle: their downloads on the way in, and their sheets on the way out."""
