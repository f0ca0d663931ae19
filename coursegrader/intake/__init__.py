"""Stage 2. From a learning management system's download to `submitted/`."""
