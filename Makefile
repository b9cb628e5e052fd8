PYTHON ?= python3
PORT ?= 8000
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

.PHONY: book test lint pdf serve lab lock clean

book: $(VENV)/book.stamp
	$(VENV)/bin/jupyter-book build . --warningiserror --keep-going

# The browser tests read the built site.
test: $(VENV)/dev.stamp book
	$(VENV)/bin/pytest

lint: $(VENV)/dev.stamp
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

pdf: $(VENV)/dev.stamp book
	$(VENV)/bin/python _ext/print_book.py

serve: book
	$(VENV)/bin/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

lab: $(VENV)/book.stamp
	$(VENV)/bin/jupyter lab --ip 127.0.0.1 chapters/intro.md

lock: $(VENV)/book.stamp
	$(VENV)/bin/python -m pip install --quiet uv
	grep -hv '^-[cr] ' requirements.txt requirements-dev.txt | $(VENV)/bin/uv pip compile - \
		--quiet --universal --python-version 3.11 --no-annotate \
		--no-emit-package yahtzee-lib --custom-compile-command "make lock" \
		--output-file constraints.txt --upgrade

clean:
	rm -rf _build

$(VENV)/book.stamp: requirements.txt constraints.txt pyproject.toml postBuild
	test -x $(VENV)/bin/python || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet -r requirements.txt
	sh postBuild
	touch $@

$(VENV)/dev.stamp: requirements-dev.txt $(VENV)/book.stamp
	$(VENV)/bin/python -m pip install --quiet -r requirements-dev.txt
	touch $@
