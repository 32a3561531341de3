# The letter game's speed and memory against its targets, and how often a board has no word.

.PHONY: bench bench-letters

bench: bench-letters
bench-letters: $(BUILD)/bench-letters
	$(BUILD)/bench-letters

$(BUILD)/bench-letters: $(BUILD)/objects/tests/letters-bench/bench.o \
		$(BUILD)/objects/tests/support/direct.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LDLIBS)
