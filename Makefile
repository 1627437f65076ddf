PYTHON ?= python3
BIN := .venv/bin

.PHONY: run site test lint bench rehearse pictures chromium browsers

run: .venv/app
	$(BIN)/python -m playground.cli $(ARGS)

site: .venv/site
	$(BIN)/python -m playground.hosts.site.builder build/site

# Two at a time, as browser tests spend much of theirs waiting. BLAS's own threads would only compete with that.
test: lint chromium site
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint
	$(BIN)/deno fmt --check
	$(BIN)/deno check playground/hosts/*/web/host.js playground/hosts/site/web/worker.js

bench: chromium site
	$(BIN)/python -m benchmarks $(ARGS)

# As Community Cloud does it: a clean environment from requirements.txt alone, made with $(PYTHON).
rehearse: chromium
	$(PYTHON) -m venv --clear build/rehearsal
	build/rehearsal/bin/pip install --quiet -r requirements.txt
	HOSTED_PYTHON=$(CURDIR)/build/rehearsal/bin/python $(BIN)/python -m pytest tests/browser/test_hosting.py

pictures: chromium
	$(BIN)/python -m docs.make_pictures

chromium: .venv/dev
	$(BIN)/python -m tests.browser.install

# Firefox and WebKit too. This is the only target that may use sudo.
browsers: .venv/dev
	$(BIN)/python -m tests.browser.install --all

.venv/app: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or newer is needed. Try: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev .venv/site: .venv/app pyproject.toml
	$(BIN)/python -m pip install --quiet 'pip>=25.1'
	$(BIN)/python -m pip install --quiet --group $(@F)
	touch $@
