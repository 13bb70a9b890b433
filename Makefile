PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint adapters bench

run: .venv/installed
	$(BIN)/pytest --memory-system=rag $(ARGS)

test: .venv/installed
	$(BIN)/pytest tests -n auto --dist worksteal --timeout=300 $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

adapters: .venv/installed
	$(BIN)/python adapters/check.py $(ARGS)

bench: .venv/installed
	$(BIN)/python benchmarks/speed $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
