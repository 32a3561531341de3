# Everything that has threads, under ThreadSanitizer. Any report fails the run.

.PHONY: test-races

test-races:
	@deploy/install-packages run test fuzz
	@$(SUBMAKE) BUILD=$(BUILD)/races CC=clang CFLAGS='-O1 -g -fsanitize=thread' all
	RGSD=$(abspath $(BUILD)/races/rgsd) TSAN_OPTIONS=halt_on_error=1 \
		node --test tests/races/daemon.test.mjs tests/races/lab.test.mjs
