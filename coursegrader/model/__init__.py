"""What all stages share. It imports no stage."""
