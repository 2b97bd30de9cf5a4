"""What a format comes wrapped in: a text encoding, a zip archive or XML."""
