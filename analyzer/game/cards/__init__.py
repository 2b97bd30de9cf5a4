"""The card layer: hands, resources, markets and costs, on top of the board layer."""
