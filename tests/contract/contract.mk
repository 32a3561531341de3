# proto/openapi.json and the game schema, against a linter and against the real program.

.PHONY: test-contract

$(BUILD)/list-routes: $(BUILD)/objects/tests/contract/routes.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LDLIBS)

test-contract: $(NPM_TOOLS)
	@deploy/install-packages run
	@$(SUBMAKE) all $(BUILD)/list-routes
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
		$(NPM_BIN)/redocly lint --config tests/contract/redocly.yaml proto/openapi.json
	RGSD=$(abspath $(BUILD)/rgsd) node --test $(wildcard tests/contract/*.test.mjs)
