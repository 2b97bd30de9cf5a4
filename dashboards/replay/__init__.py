"""What the replay page is made of, beyond its templates."""
