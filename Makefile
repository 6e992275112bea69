VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN = $(VENV)/Scripts
else
PYTHON ?= python3
BIN = $(VENV)/bin
endif
NODE = $(BIN)/python -m tools.node

.PHONY: run test lint test-install bench docs browser

run: $(VENV)/has-lab
	$(BIN)/logreg-lab $(ARGS)

test: browser node_modules/has-tools
	$(NODE) npm test --silent
	$(NODE) $(BIN)/pytest $(ARGS)

lint: $(VENV)/has-test node_modules/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE) npm run lint --silent

test-install: browser
	$(NODE) $(BIN)/python -m tools.check_install

bench: $(VENV)/has-bench browser
	$(NODE) $(BIN)/python -m benchmarks $(ARGS)

docs: browser
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.animation

browser: $(VENV)/has-test
	$(BIN)/python -m tools.system

node_modules/has-tools: package.json | $(VENV)/pyvenv.cfg
	$(NODE) npm install --no-package-lock --no-audit --no-fund
	touch $@

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-lab: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/has-%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
