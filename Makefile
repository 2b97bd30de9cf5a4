# `make run`, `make check` and `make test` do all of the set-up. They need only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
unexport PYTHONDONTWRITEBYTECODE
PIP = $(BIN)/python -m pip install --quiet --constraint constraints.txt

PYTEST = $(abspath $(BIN))/python -m pytest --numprocesses auto --dist loadfile

.PHONY: run check test programs lint test-browser test-compiled test-lowest bench words pins

run:
	VENV=$(VENV) $(PYTHON) start.py --demo $(ARGS)

check: lint
	$(PYTEST) tests/game tests/words tests/packs tests/formats tests/stats $(ARGS)

# Each test runs once: those in a browser while the engine compiles, and the rest on that engine.
test: programs
	$(MAKE) --no-print-directory --jobs 2 test-browser build/compiled/built
	$(MAKE) --no-print-directory test-compiled

programs:
	@PYTHON=$(PYTHON) tests/install-programs

lint: $(VENV)/installed-dev build/baseline/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m dashboards.catalogues
	build/baseline/node_modules/.bin/eslint --config build/baseline/eslint.config.js dashboards/static

# Without apt, Chromium comes from Playwright. The compiler goes first, since the rest waits for it.
test-browser: lint
	@command -v apt-get >/dev/null || [ -n "$$CHROMIUM" ] || $(BIN)/playwright install chromium
	nice $(PYTEST) --dist worksteal -m 'browser and not install' $(ARGS)

# Compiled code checks types as it runs, so it can fail where its source does not.
test-compiled: build/compiled/built
	cd build/compiled && $(PYTEST) --compiled --built=$(abspath build/image) \
		-m 'install or not browser' $(ARGS)

# Needs uv. The tests that drive no browser, on the oldest libraries that pyproject.toml allows.
test-lowest:
	uv venv --quiet --clear --python 3.11 build/lowest
	uv pip compile --quiet --resolution lowest-direct --python-version 3.11 --no-header \
		--output-file build/lowest/lowest.txt pyproject.toml >/dev/null
	uv pip install --quiet --python build/lowest --constraint build/lowest/lowest.txt \
		--editable '.[dev,cluster]'
	build/lowest/bin/pytest --numprocesses auto --dist loadfile -m 'not browser and not install' $(ARGS)

bench: build/compiled/built build/peers/installed
	cd build/compiled && $(abspath $(BIN))/python -m benchmarks.table \
		--peers $(abspath build/peers/bin/python) $(ARGS)

# Starts or updates a language's catalogue: make words TO=pl
words: $(VENV)/installed
	$(BIN)/python -m dashboards.catalogues $(TO)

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
	$(PIP) --no-compile --editable '.[dev,cluster]'
	touch $@ $(VENV)/installed

files = $(shell find $(1) -type f -not -name '*.pyc')
SHIPPED = analyzer dashboards docs .dockerignore Dockerfile MANIFEST.in README.md \
	constraints.txt pyproject.toml setup.py

# The Dockerfile's build stage, which compiles the engine as a user's `pip install .` does.
build/image/built: $(call files,$(SHIPPED) logs/examples) tests/image.py
	rm -rf build/image
	$(PYTHON) -m tests.image build/image
	touch $@

# The project with those compiled modules. In the checkout, they would hide edits of their source.
build/compiled/built: build/image/built $(VENV)/installed-dev $(call files,tests benchmarks)
	rm -rf build/compiled
	mkdir -p build/compiled/logs
	cp -R $(SHIPPED) tests benchmarks build/compiled
	cp -R logs/examples build/compiled/logs
	cd build/image/opt/tortuga/lib/*/site-packages && find analyzer -name '*.so' \
		-exec cp {} $(abspath build/compiled)/{} ';'
	$(BIN)/python -m compileall -q build/compiled/analyzer build/compiled/dashboards
	touch $@

build/baseline/installed: $(wildcard tests/baseline/*) | programs
	mkdir -p build/baseline
	cp $^ build/baseline
	npm ci --silent --ignore-scripts --prefix build/baseline
	touch $@

# The peers are under the GPL and are no dependency of ours, so they live apart.
build/peers/installed: benchmarks/peers.txt
	$(PYTHON) -m venv build/peers
	build/peers/bin/python -m pip install --quiet --requirement $<
	touch $@
