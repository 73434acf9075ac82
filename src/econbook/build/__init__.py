"""Executes chapters, runs Quarto and checks what comes out."""
