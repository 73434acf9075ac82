"""The helpers behind `_setup.py`. The build is in `econbook.build`."""
