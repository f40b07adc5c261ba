"""A classifier made of class association rules."""
