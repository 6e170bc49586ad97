"""What people upload: its limits, pictures and map files."""
