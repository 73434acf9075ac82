"""What is made from the rendered pages, and how it reaches the output folder."""
