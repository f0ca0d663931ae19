"""From the shipped course to a class folder, and from that to what students get."""
