PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint bench

run: .venv/product
	$(BIN)/wartable $(FILE)

test: .venv/development
	$(BIN)/pytest -n auto

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/development
	$(BIN)/python -m tools.bench

.venv/product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# pyscroll asks for plain pygame, which would overwrite pygame-ce.
.venv/development: .venv/product
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip install --quiet --no-deps pyscroll
	touch $@
