"""Firmware for a motorized shark toy, and a rules engine for Jaws."""

__version__ = "0.2.0"
