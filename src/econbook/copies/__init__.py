"""An instructor's own copy of the book: making one, and bringing it up to date."""
