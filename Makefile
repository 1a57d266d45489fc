# `make run` and `make test` need only the Python that .python-version names. `make lint` also needs Node.js 26.

PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: run test lint

run: .venv/installed
	$(BIN)/anaphora serve $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	ANAPHORA_HOME=build/data $(BIN)/anaphora spectacular --format openapi-json --file build/api.json
	npx openapi-typescript build/api.json --array-length --output build/api.d.ts
	node node_modules/checker/bin/tsc

$(BIN)/pip:
	@command -v $(PYTHON) >/dev/null || { echo "Anaphora needs $(PYTHON). Install it, or give its path: make PYTHON=..."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-test: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test]'
	@touch $@ .venv/installed

.venv/installed-lint: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test,lint,train]'
	@touch $@ .venv/installed .venv/installed-test

node_modules: package.json
	npm install --no-audit --no-fund --no-package-lock
	@touch $@
