PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: check test quick lint bench reports

check: $(READY)
	$(BIN)/omp-conformance check --out reports/latest

test: lint check
	$(BIN)/pytest --numprocesses=auto --dist=worksteal

quick: lint
	$(BIN)/pytest --quick --numprocesses=auto --dist=worksteal

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m bench

reports: $(READY)
	$(BIN)/python -m publishing reports

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@
