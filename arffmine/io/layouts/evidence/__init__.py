"""The readings that a sample allows, each with the points that its cells and names earn."""
