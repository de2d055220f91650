"""What a seat at a game of Jaws is shown and offered, as plain data. No I/O."""
