"""What is particular to each associator: a parser, and a guesser of its options."""
