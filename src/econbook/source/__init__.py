"""The book as its author wrote it: the project, its documents and their checks."""
