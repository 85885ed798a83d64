# A target followed by `## text` is listed by `make help`. To extend build, test or lint, write a
# target in the section of its language and name it as a prerequisite there.

GO ?= go
PYTHON ?= python3

GOLANGCI_LINT_VERSION := v2.15.0
PYTHON_LINTERS := ruff==0.17.8 mypy==2.5.0

# `make tools` installs here. Linters that are on the PATH already work too.
TOOLS := $(CURDIR)/.tools
export PATH := $(TOOLS)/bin:$(TOOLS)/venv/bin:$(PATH)

.DEFAULT_GOAL := build
.PHONY: build test lint bench tools clean help

build: ## Build the commands into bin/, and the library into python/ferroclass/
test: ## Run the tests
lint: ## Run the linters (see tools)

bench: build ## Time ferroclass against the programs in PEERS=DIR
	$(if $(PEERS),,$(error name the folder of the peers: make bench PEERS=DIR))
	$(PYTHON) -m bench "$(PEERS)"

tools: ## Install the pinned linters into .tools/
	GOBIN="$(TOOLS)/bin" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	$(PYTHON) -m venv "$(TOOLS)/venv"
	"$(TOOLS)/venv/bin/pip" install --quiet $(PYTHON_LINTERS)

clean: ## Remove what was built, but keep .tools/
	rm -rf bin build dist $(LIBRARY) .mypy_cache .pytest_cache .ruff_cache

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

# Go

.PHONY: commands test-go test-race lint-go
build: commands
test: test-go test-race
lint: lint-go

BIN := bin

commands:
	CGO_ENABLED=0 $(GO) build -trimpath -o $(BIN)/ ./cmd/...

# No cached results: tests/ builds the commands itself, so Go cannot see that they changed.
test-go:
	$(GO) test -count=1 ./...

# The tests in which goroutines share a cache, a snapshot or an index.
test-race:
	$(GO) test -race -run 'Warm|MidRequest|Snapshots|Ahead|Until|SameBytes|Secrets' ./engine ./engine/internal/parallel ./capi

lint-go:
	golangci-lint run ./...

# C

LIBRARY := python/ferroclass/libferroclass.so

.PHONY: library test-c
build: library
test: test-c

# Go would write a header of its own beside the library, so it is built elsewhere.
library:
	CGO_ENABLED=1 $(GO) build -trimpath -buildmode=c-shared -o build/capi/libferroclass.so ./capi
	install build/capi/libferroclass.so $(LIBRARY)

test-c: library
	$(CC) -Wall -Wextra -Werror -pthread -Icapi -o build/capi/abi_test capi/test/abi_test.c -Lbuild/capi -lferroclass
	LD_LIBRARY_PATH=build/capi build/capi/abi_test

# Python

TEST_VENV := .tools/test-venv

.PHONY: test-python lint-python soak
test: test-python
lint: lint-python

# Real Salt and Ansible, from PyPI.
$(TEST_VENV)/requirements.txt: python/tests/requirements.txt
	$(PYTHON) -m venv "$(TEST_VENV)"
	"$(TEST_VENV)/bin/pip" install --quiet --requirement $<
	cp $< "$@"

test-python: library $(TEST_VENV)/requirements.txt
	"$(TEST_VENV)/bin/pytest" --quiet

soak: library ## Call ext_pillar 100,000 times, and watch the answers and the memory
	PYTHONPATH=python $(PYTHON) -W ignore::DeprecationWarning python/tests/soak.py

lint-python:
	ruff check .
	ruff format --check .
	mypy --strict

# Packaging

include packaging/install.mk packaging/dist.mk packaging/release.mk
