# The tools in tests/package.json, and the checks of JavaScript that use them.

NPM_TOOLS := tests/node_modules/.package-lock.json
NPM_BIN := tests/node_modules/.bin

.PHONY: lint-js typecheck-js

$(NPM_TOOLS): tests/package.json tests/package-lock.json
	@deploy/install-packages npm
	cd tests && npm ci --ignore-scripts --no-audit --no-fund

lint: lint-js
lint-js: $(NPM_TOOLS)
	$(NPM_BIN)/eslint --config tests/eslint.config.mjs --max-warnings 0 .

typecheck: typecheck-js
typecheck-js: $(NPM_TOOLS)
	$(NPM_BIN)/tsc --project tests/tsconfig.json
