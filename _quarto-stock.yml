# Quarto's own Jupyter engine, with no cache: the reference for results and for speed.
project:
  output-dir: _book-stock

execute:
  cache: false
  daemon: false
  freeze: false
