"""The helpers behind `_setup.py`, and the build, whose stages `pipeline.py` joins."""
