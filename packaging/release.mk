# Publishing a version. See docs/releasing.md.

TAG := v$(VERSION)
REMOTE ?= origin
NOTES := build/release-notes.md

OBS_PROJECT ?= $(or $(shell $(PYTHON) packaging/obs_project.py),$(error name the project: OBS_PROJECT=NAME))
OBS_ARCH ?= $(shell uname -m)
OBS_CHECKOUT := build/obs

.PHONY: bump-version committed notes tag release-gh release
.PHONY: osc-checkout osc-sync osc-build osc-build-rocky9 osc-build-rocky10

bump-version: ## Set the version to VERSION_NEW=X.Y.Z
	@echo "$$VERSION_NEW" | grep -Eqx '(0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)){2}' || \
		{ echo "name the version: make bump-version VERSION_NEW=X.Y.Z" >&2; exit 1; }
	sed -i '/^const Version = /s/".*"/"$(VERSION_NEW)"/' engine/doc.go

# The tarballs hold the working tree, which must therefore be what the tag names.
committed:
	@git diff --quiet HEAD || { echo "commit your changes first" >&2; exit 1; }
	@! git show-ref --quiet --tags $(TAG) || git tag --points-at HEAD | grep -Fqx $(TAG) || \
		{ echo "$(TAG) names another commit: run make bump-version" >&2; exit 1; }

notes:
	@mkdir -p $(dir $(NOTES))
	@awk '/^## / { inside = $$2 == "$(VERSION)"; next } inside' CHANGELOG.md > $(NOTES)
	@grep -q . $(NOTES) || { echo "CHANGELOG.md has no section for $(VERSION)" >&2; exit 1; }

tag: committed notes ## Tag this commit with its version, and push the tag to REMOTE
	git show-ref --quiet --tags $(TAG) || \
		git tag $(if $(GPG_KEY),--local-user "$(GPG_KEY)",--annotate) --message "ferroclass $(VERSION)" $(TAG)
	git push "$(REMOTE)" refs/tags/$(TAG)

release-gh: committed notes checksums ## Publish the tarballs as a GitHub release of the tag
	gh release create $(TAG) --verify-tag --title "ferroclass $(VERSION)" --notes-file $(NOTES) $(TARBALLS:%=dist/%*)

# One make for each step keeps them in order under -j.
release: committed notes ## Run test and lint, then dist, checksums, tag, release-gh and osc-sync
	@echo "releasing $(TAG) to $(REMOTE) and $(OBS_PROJECT)"
	command -v gh && command -v osc
	$(MAKE) test lint
	$(MAKE) dist checksums $(if $(GPG_KEY),sign)
	$(MAKE) tag
	$(MAKE) release-gh
	$(MAKE) osc-sync

# A new working copy of the package, with this version's files in place of the last one's.
osc-checkout: dist $(SPEC)
	rm -rf $(OBS_CHECKOUT)
	osc checkout --output-dir $(OBS_CHECKOUT) "$(OBS_PROJECT)" ferroclass
	rm -f $(OBS_CHECKOUT)/ferroclass-*.tar.gz
	cp $(SPEC) $(addprefix dist/,$(TARBALLS)) $(OBS_CHECKOUT)
	cd $(OBS_CHECKOUT) && osc addremove

# osc can decline a commit and still exit with 0.
osc-sync: osc-checkout ## Commit the spec and the tarballs to OBS_PROJECT
	cd $(OBS_CHECKOUT) && osc commit --message "Update to $(VERSION)"
	cd $(OBS_CHECKOUT) && left=$$(osc status) && test -z "$$left"

osc_build = cd $(OBS_CHECKOUT) && osc build $(1) $(OBS_ARCH) ferroclass.spec

osc-build: osc-checkout ## Build the RPMs here as OBS would, for openSUSE Tumbleweed
	$(call osc_build,openSUSE_Tumbleweed)

osc-build-rocky9: osc-checkout ## The same for Rocky Linux 9
	$(call osc_build,RockyLinux_9)

osc-build-rocky10: osc-checkout ## The same for Rocky Linux 10
	$(call osc_build,RockyLinux_10)
