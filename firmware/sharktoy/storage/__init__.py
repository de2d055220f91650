"""What the toy keeps in its state folder."""
