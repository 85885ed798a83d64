# What lands in dist/: tarballs, RPMs and the wheel. See docs/install.md.

VERSION := $(shell sed -n 's/^const Version = "\(.*\)"$$/\1/p' engine/doc.go)
RELEASE := ferroclass-$(VERSION)
TARBALLS := $(RELEASE).tar.gz $(RELEASE)-vendor.tar.gz
SPEC := build/ferroclass.spec

WHEEL_TOOLS := build auditwheel patchelf twine
WHEEL_VENV := .tools/wheel-venv
# The glibc of Rocky Linux 9.
WHEEL_PLATFORM ?= manylinux_2_34_$(shell uname -m)

.PHONY: dist checksums sign packaging wheel

dist: ## Write the source and vendor tarballs into dist/
	GO="$(GO)" packaging/tarballs.sh $(RELEASE)

checksums: dist ## Write a .sha256 beside each tarball
	cd dist && for file in $(TARBALLS); do sha256sum $$file > $$file.sha256 || exit; done

sign: dist ## Write an .asc beside each tarball, with GPG_KEY=ID
	$(if $(GPG_KEY),,$(error name the key: make sign GPG_KEY=ID))
	cd dist && for file in $(TARBALLS); do gpg --yes --armor --local-user "$(GPG_KEY)" --detach-sign $$file || exit; done

$(SPEC): packaging/ferroclass.spec engine/doc.go
	mkdir -p $(@D)
	sed '/^Version:/s/0$$/$(VERSION)/' $< > $@

# With --nodeps, Go and Python need not come from RPMs. The work folder is a temporary one because
# rpmbuild cannot handle a space in its path.
packaging: dist $(SPEC) ## Build the RPMs into dist/
	top=$$(mktemp -d) && trap 'rm -rf "$$top"' EXIT && \
	install -D -m 644 -t "$$top/SOURCES" $(addprefix dist/,$(TARBALLS)) && \
	MAKEFLAGS= rpmbuild -ba --nodeps --define "_topdir $$top" $(SPEC) && \
	cp "$$top"/RPMS/*/*.rpm "$$top"/SRPMS/*.rpm dist/

$(WHEEL_VENV)/bin/twine:
	$(PYTHON) -m venv "$(WHEEL_VENV)"
	"$(WHEEL_VENV)/bin/pip" install --quiet $(WHEEL_TOOLS)

# auditwheel gives the tag that the binaries earn, and fails if they need a newer glibc.
wheel: export PATH := $(CURDIR)/$(WHEEL_VENV)/bin:$(PATH)
wheel: $(WHEEL_VENV)/bin/twine ## Build a manylinux wheel into dist/
	rm -rf build/wheel
	pyproject-build --outdir build/wheel
	auditwheel repair --plat $(WHEEL_PLATFORM) --wheel-dir dist build/wheel/*.whl
	twine check --strict dist/$(RELEASE)-*.whl
