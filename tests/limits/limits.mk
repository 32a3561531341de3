# The limits of docs/limits.md, with every rgsd under a cap on memory and processor time.

.PHONY: test-limits

test-limits:
	@deploy/install-packages run test
	@$(SUBMAKE) all
	RGSD=$(abspath tests/limits/capped) RGSD_UNCAPPED=$(abspath $(BUILD)/rgsd) \
		node --test $(wildcard tests/limits/*.test.mjs)
