"""What the pages of win chances, what-if and experiments are made from."""
