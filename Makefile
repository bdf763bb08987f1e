PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: site test lint messages bench

site: $(VENV)/site.stamp
	$(BIN)/python build.py

test: $(VENV)/dev.stamp node_modules/.package-lock.json
	$(BIN)/python tests/chromium.py
	$(BIN)/python -m pytest -n auto --dist loadfile

lint: $(VENV)/dev.stamp node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy
	npx --no eslint .
	$(BIN)/python tools/declarations.py > types/contracts.d.ts
	npx --no -- tsc

messages: $(VENV)/site.stamp
	$(BIN)/python tools/messages.py > messages.pot

bench: $(VENV)/dev.stamp
	$(BIN)/python tests/chromium.py
	$(BIN)/python -m pip install --quiet -e ".[bench]"
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/site.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

$(VENV)/dev.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[test,lint]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "The tests need Node.js 20 or later: install it from nodejs.org, then run make again."; exit 1; }
	npm ci --no-audit --no-fund
