"""Reports in words and tables, which a page, the terminal and a CSV file all show alike."""
