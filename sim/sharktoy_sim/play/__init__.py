"""Whole games: the children, the faults, and the inspector who watches the motor."""
