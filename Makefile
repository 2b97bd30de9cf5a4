# `make run` and `make test` do all of the set-up. They need only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
unexport PYTHONDONTWRITEBYTECODE
PIP = $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test lint test-pure test-compiled bench pins

run: $(VENV)/installed
	$(BIN)/tortuga serve --demo $(ARGS)

test: lint test-pure test-compiled

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-pure: $(VENV)/installed-dev
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile $(ARGS)

# Compiled code checks types as it runs, so it can fail where its source does not.
test-compiled: build/compiled/built
	cd build/compiled && $(abspath $(BIN))/python -m pytest --numprocesses auto --compiled \
		--dist loadfile -m 'not install and not browser' $(ARGS)

bench: build/compiled/built build/peers/installed
	cd build/compiled && $(abspath $(BIN))/python -m benchmarks.table \
		--peers $(abspath build/peers/bin/python) $(ARGS)

# Needs uv. Run it after changing a dependency in pyproject.toml.
pins:
	uv pip compile --quiet --universal --all-extras --no-header --no-annotate \
		--python-version 3.11 --output-file constraints.txt pyproject.toml

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev,cluster]'
	touch $@ $(VENV)/installed

# A compiled copy of the project. In the checkout, compiled modules would hide edits of their source.
COPIED = analyzer dashboards tests benchmarks docs .dockerignore Dockerfile README.md \
	pyproject.toml setup.py
build/compiled/built: $(VENV)/installed-dev $(shell find $(COPIED) -type f -not -name '*.pyc')
	rm -rf build/compiled
	mkdir -p build/compiled/logs
	cp -R $(COPIED) build/compiled
	cp -R logs/examples build/compiled/logs
	cd build/compiled && $(abspath $(BIN))/python setup.py --quiet build_ext --inplace
	$(BIN)/python -m compileall -q build/compiled/analyzer build/compiled/dashboards
	touch $@

# The peers are under the GPL and are no dependency of ours, so they live apart.
build/peers/installed: benchmarks/peers.txt
	$(PYTHON) -m venv build/peers
	build/peers/bin/python -m pip install --quiet --requirement $<
	touch $@
