"""What the pages that add and correct games show, and how they read their forms."""
