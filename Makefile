PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo train-demo test lint

demo: .venv/installed
	@$(BIN)/python -m examples.demo

train-demo: .venv/train-installed
	$(BIN)/loose-ends train data recipes/demo.yml
	$(BIN)/loose-ends train run recipes/demo.yml --restart
	$(BIN)/loose-ends train export recipes/demo.yml

test: .venv/installed
	$(BIN)/pytest -q -n auto --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

# On Linux, PyPI's torch is a CUDA build of several GB. PIP_EXTRA_INDEX_URL can name an index with the CPU build.
.venv/train-installed: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check torch==2.13.0 --editable '.[train]'
	touch $@
