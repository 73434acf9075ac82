"""Serves the site on this computer, following each edit."""
