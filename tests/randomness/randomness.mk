# Statistical evidence for the random stream; docs/randomness.md has the results.

# By `dieharder -l`'s numbers; `all` is the whole battery, which takes hours.
DIEHARDER_TESTS ?= 0 1 3 4 8 9 10 11 12 13 15 16 100 101 102 202 203 204 205 206
# How many words of each seed the second kind of stream takes: a 5x3 landing from weights.
FIRST_DRAWS ?= 15

.PHONY: test-randomness

test-randomness: $(BUILD)/rgsd $(BUILD)/chi-square
	@deploy/install-packages randomness
	$(BUILD)/chi-square
	RGSD=$(BUILD)/rgsd tests/randomness/dieharder '' $(DIEHARDER_TESTS)
	RGSD=$(BUILD)/rgsd tests/randomness/dieharder '--first $(FIRST_DRAWS)' $(DIEHARDER_TESTS)

$(BUILD)/chi-square: $(BUILD)/objects/tests/randomness/chi_square.o \
		$(BUILD)/objects/tests/support/fit.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LDLIBS)
