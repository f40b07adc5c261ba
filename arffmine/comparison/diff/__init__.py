"""Where two reports differ."""
