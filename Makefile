PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench reference

demo: $(VENV)/demo.installed
	$(BIN)/wsddb demo

test: $(VENV)/test.installed
	$(BIN)/pytest

lint: $(VENV)/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# For example: make bench BENCH="--corpus oanc.zip --only commands"
bench: $(VENV)/bench.installed
	$(BIN)/python benchmarks/run.py $(BENCH)

reference: $(VENV)/test.installed
	$(BIN)/python docs/make_reference.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[$*]"
	touch $@
