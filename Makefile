# `make run` plays the five levels, or only the map that MAP names.
LEVELS = $(if $(MAP),"$(MAP)",$(sort $(wildcard maps/[0-9]*.cub)))
FIRST_LEVEL = $(or $(MAP),maps/1-cellar.cub)
PREFIX ?= $(or $(CARGO_INSTALL_ROOT),$(CARGO_HOME),$(HOME)/.cargo)
# Some shells leave the tilde in PREFIX=~/.local as it is.
INSTALL_ROOT = $(patsubst ~/%,$(HOME)/%,$(PREFIX))
MAN_FOLDER = $(INSTALL_ROOT)/share/man/man1
CUB3D = scripts/with-sdl cargo run --release --locked --
# scripts/install-packages puts the programs that Debian lacks here.
TOOLS = $(CURDIR)/target/tools
NODE_MODULES = editors/vscode/node_modules/.package-lock.json
NODE_TOOLS = editors/vscode/node_modules/.bin
# scripts/build-player fills this folder.
WITH_PLAYER = CUB3D_PLAYER=target/player

.PHONY: run install uninstall dist vsix lint check-platforms bench-page
.PHONY: test test-sdl2-compat test-page test-editors test-platforms

run:
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then \
		$(CUB3D) $(LEVELS); \
	else \
		echo "There is no display, so $(FIRST_LEVEL) is checked and drawn to view.png instead."; \
		$(CUB3D) check "$(FIRST_LEVEL)" && $(CUB3D) render "$(FIRST_LEVEL)" -o view.png && echo "Wrote view.png"; \
	fi

install:
	@if scripts/build-player; then export $(WITH_PLAYER); \
	else echo "warning: the web player cannot be built, so this cub3d will pack folders and no pages" >&2; fi; \
	scripts/with-sdl cargo install --locked --force --path . --root "$(INSTALL_ROOT)"
	mkdir -p "$(MAN_FOLDER)"
	"$(INSTALL_ROOT)/bin/cub3d" man >"$(MAN_FOLDER)/cub3d.1"

uninstall:
	cargo uninstall --root "$(INSTALL_ROOT)" cub3d
	rm -f "$(MAN_FOLDER)/cub3d.1"

test:
	@scripts/install-packages test
	cargo test --locked -- --include-ignored
	@if [ "$$(uname)" = Linux ] && command -v micromamba >/dev/null; then $(MAKE) test-sdl2-compat; \
	else echo "The tests on sdl2-compat are skipped. They need Linux and micromamba."; fi

# The window, on the SDL2 that conda-forge and Homebrew ship.
test-sdl2-compat:
	@scripts/install-packages test-sdl2-compat
	CUB3D_TEST_SDL="$(TOOLS)/sdl2-compat/lib" cargo test --locked --test program -- --include-ignored window::desktop

# Packed pages, in Chromium.
test-page:
	@scripts/install-packages test-page
	scripts/build-player
	$(WITH_PLAYER) cargo test --locked --test page

bench-page:
	@scripts/install-packages test-page
	scripts/build-player
	$(WITH_PLAYER) cargo bench --locked --bench page

# The plugins, in a present-day Neovim and in VS Code. The first line also builds the program for the second.
test-editors: vsix
	@scripts/install-packages test-editors
	PATH="$(TOOLS)/neovim/bin:$$PATH" cargo test --locked --test program -- --include-ignored live_link neovim
	cd editors/vscode && CODE_SERVER="$(TOOLS)/code-server/bin/code-server" npm test

# Windows under Wine, and Linux on Arm under qemu.
test-platforms:
	@scripts/install-packages test-platforms
	scripts/build-player
	$(WITH_PLAYER) scripts/test-wine
	scripts/test-arm

lint: $(NODE_MODULES)
	@scripts/install-packages lint
	cargo fmt --check
	cargo clippy --locked --all-targets --test page --bench page -- -D warnings
	cargo clippy --locked --all-targets --no-default-features -- -D warnings
	scripts/fuzz lint
	shellcheck .ci/run $$(grep -ls '^#!/bin/sh' scripts/*)
	cppcheck --quiet --enable=warning,portability --error-exitcode=1 -DWL_EXPORT= --force tests/program/*.c
	$(NODE_TOOLS)/eslint --config editors/vscode/eslint.config.mjs --max-warnings 0 src/platform/page
	$(NODE_TOOLS)/tsc --noEmit --strict --allowJs --checkJs --target es2022 --moduleDetection force src/platform/page/page.js
	cd editors/vscode && npm run lint
	cd editors/nvim && luacheck --quiet .
	VIMRUNTIME="$(TOOLS)/neovim/share/nvim/runtime" "$(TOOLS)/lua-language-server/bin/lua-language-server" \
		--check editors/nvim --checklevel Warning --logpath "$(TOOLS)/log"

check-platforms:
	scripts/check-platforms

dist:
	@scripts/install-packages dist
	scripts/build-player
	$(WITH_PLAYER) scripts/dist

vsix: $(NODE_MODULES)
	cd editors/vscode && npm run package

$(NODE_MODULES): editors/vscode/package-lock.json
	@scripts/install-packages vsix
	cd editors/vscode && npm ci
