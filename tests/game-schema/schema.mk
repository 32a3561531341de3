# Holds the editors' schema for game files to what `rgsd check` says.

.PHONY: test-game-schema

test-game-schema: $(BUILD)/rgsd tests/node_modules/.package-lock.json
	RGSD=$(abspath $(BUILD)/rgsd) node --test tests/game-schema/schema.test.mjs
