# The console in real Chromium. One file, so that one browser serves every test.

.PHONY: test-browser

test-browser: $(NPM_TOOLS)
	@deploy/install-packages run $(if $(CHROMIUM),,browser)
	@$(SUBMAKE) all
	RGSD=$(abspath $(BUILD)/rgsd) node --test tests/browser/console.test.mjs
