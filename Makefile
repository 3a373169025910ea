MAP ?= maps/1-cellar.cub
CUB3D = cargo run --release --locked --

.PHONY: run test lint

run:
	@scripts/install-packages run
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then \
		$(CUB3D) "$(MAP)"; \
	else \
		echo "There is no display, so $(MAP) is checked and drawn to view.png instead."; \
		$(CUB3D) check "$(MAP)" && $(CUB3D) render "$(MAP)" -o view.png && echo "Wrote view.png"; \
	fi

test:
	@scripts/install-packages test
	cargo test --locked -- --include-ignored

lint:
	@scripts/install-packages lint
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --no-default-features -- -D warnings
	shellcheck .ci/run $$(grep -ls '^#!/bin/sh' scripts/*)
