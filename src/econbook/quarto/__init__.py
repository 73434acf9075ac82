"""All that leans on Quarto: installing it, staging its input, running it, reading its log."""
