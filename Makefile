PYTHON ?= python3
PYTHONS ?= 3.11 3.14
BIN := .venv/bin
READY := .venv/ready

.PHONY: check test quick browser installs lint bench live live-programs reports drift-edits mutants

check: $(READY)
	$(BIN)/omp-conformance check --out reports/latest

test: browser lint check
	$(BIN)/pytest --numprocesses=auto --dist=worksteal

quick: browser lint
	$(BIN)/pytest --quick --numprocesses=auto --dist=worksteal

browser:
	@$(PYTHON) -m tests.browser

installs: browser $(READY)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[installers]'
	$(BIN)/pytest tests/installs.py
	set -e; for python in $(PYTHONS); do \
	  $(BIN)/uv venv --quiet --clear --no-project --python $$python .venv/other; \
	  $(BIN)/uv pip install --quiet --python .venv/other --constraints constraints.txt --editable '.[dev]'; \
	  .venv/other/bin/pytest --quick --numprocesses=auto --dist=worksteal; \
	done

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m bench

drift-edits: $(READY)
	$(BIN)/pytest tests/drift/every_edit.py --numprocesses=auto --dist=worksteal

live: live-programs $(READY)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[live]'
	$(BIN)/python -m local_model $(ARGS)

live-programs:
	@for program in micromamba npm; do \
	  command -v $$program >/dev/null || { echo "make live needs $$program, which is not on PATH." >&2; exit 2; }; \
	done

mutants: $(READY)
	$(BIN)/python -m mutation $(ARGS)

reports: $(READY)
	$(BIN)/python -m publishing reports

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@
