PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test lint test-install bench screenshot browser

run: $(VENV)/has-lab
	$(BIN)/logreg-lab $(ARGS)

test: browser
	$(BIN)/python -m tools.node $(BIN)/pytest $(ARGS)

lint: $(VENV)/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-install: browser
	$(BIN)/python -m tools.check_install

bench: $(VENV)/has-bench browser
	$(BIN)/python -m tools.node $(BIN)/python -m benchmarks $(ARGS)

screenshot: browser
	$(BIN)/python -m tools.screenshot

browser: $(VENV)/has-test
	$(BIN)/python -m tools.system

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-lab: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
