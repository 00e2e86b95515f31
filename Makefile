PYTHON ?= python3
BIN = .venv/bin
APP_BIN = build/venv/bin

.PHONY: run test lint bench app check-app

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

app: build/venv/ready
	$(APP_BIN)/python -m tools.package

check-app: build/venv/ready
	$(APP_BIN)/python -m tools.package.check

# The app has an environment of its own, so that nothing from the tests gets into it.
build/venv/ready: pyproject.toml
	$(PYTHON) -m venv build/venv
	$(APP_BIN)/pip install --quiet --editable '.[app]'
	touch $@

.venv/product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# pyscroll asks for plain pygame, which would overwrite pygame-ce.
.venv/development: .venv/product
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip install --quiet --no-deps pyscroll
	touch $@
