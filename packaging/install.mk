# Installing from source. See docs/install.md.

PREFIX ?= /usr/local

# What `make install` copies. `make build` brings it up to date, so `sudo make install` needs no Go.
STAGE := build/stage
STAGE_SOURCES := go.mod go.sum LICENSE packaging/licenses.sh \
	$(shell find cmd contrib engine packaging/generate \( -name testdata -o -name __pycache__ \) -prune -o -print)

.PHONY: install uninstall
build: $(STAGE).done

$(STAGE).done: $(STAGE_SOURCES)
	rm -rf $(STAGE)
	$(MAKE) --no-print-directory commands BIN=$(STAGE)/bin
	CGO_ENABLED=0 $(GO) run -trimpath ./packaging/generate $(STAGE)/share
	find contrib -name '*.py' -exec install -D {} $(STAGE)/share/ferroclass/{} \;
	install -D -t $(STAGE)/share/licenses/ferroclass LICENSE
	GO="$(GO)" packaging/licenses.sh $(STAGE)/share/licenses/ferroclass
	touch $@

install: $(STAGE).done ## Install the commands, man pages, completions and adapters under DESTDIR and PREFIX
	packaging/install.sh add "$(DESTDIR)$(PREFIX)" $(STAGE)

uninstall: ## Remove what install put under DESTDIR and PREFIX
	packaging/install.sh remove "$(DESTDIR)$(PREFIX)"
