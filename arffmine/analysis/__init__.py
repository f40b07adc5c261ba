"""The textbook's methods: exact mining, correlation, hierarchies and the classifier."""
