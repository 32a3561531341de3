# Checks each file in deploy/ with its own tool, and runs the daemon from the unpacked .deb.

.PHONY: test-deploy

test-deploy:
	@deploy/install-packages run deploy
	@rm -f $(BUILD)/rgsd_*.deb
	@$(MAKE) --no-print-directory deb
	PATH="$$PATH:/usr/sbin" RGSD=$(abspath $(BUILD)/rgsd) node --test $(wildcard tests/deploy/*.test.mjs)
