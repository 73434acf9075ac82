PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

.PHONY: book preview test test-browser lint bench clean requirements

book: .venv/book.stamp
	$(BIN)/python -m econbook build

preview: .venv/book.stamp
	$(BIN)/python -m econbook preview

test: .venv/dev.stamp book
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile

test-browser: .venv/dev.stamp book
	$(BIN)/python -m pytest -m browser --numprocesses=2 --dist=loadfile

lint: .venv/dev.stamp
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/python -m econbook check

bench: .venv/dev.stamp
	$(BIN)/python -m bench $(CASES)

clean: .venv/book.stamp
	$(BIN)/python -m econbook clean

requirements:
	uv pip compile $(COMPILE) -o requirements.txt
	uv pip compile $(COMPILE) -o requirements-dev.txt --extra dev -c requirements.txt
COMPILE := pyproject.toml --quiet --universal --python-version 3.11 --no-annotate --no-header

.venv/book.stamp: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(PIP) install -r requirements.txt -e .
	@$(PIP) install --retries 0 -e ".[quarto]" >/dev/null 2>&1 \
		|| echo "quarto-cli could not download Quarto; using conda-forge's build instead."
	touch $@

.venv/dev.stamp: .venv/book.stamp requirements-dev.txt
	$(PIP) install -r requirements-dev.txt
	touch $@
