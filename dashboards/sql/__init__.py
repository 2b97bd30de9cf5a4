"""The page and the route for users' own queries."""
