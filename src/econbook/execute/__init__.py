"""Runs the chapters' code, and knows when a stored result still holds."""
