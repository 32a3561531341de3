# Line and branch coverage of the Check suites and the API tests. maths/ must pass 95% of lines.

COVERED := $(BUILD)/coverage
GCOVR = gcovr --root . --object-directory . $(COVERED)/objects/$(1) --filter $(1)/ \
	--output $(COVERED)/$(1).txt --print-summary

.PHONY: coverage

coverage:
	@deploy/install-packages run test coverage
	@$(SUBMAKE) BUILD=$(COVERED) CC=gcc CFLAGS='-O0 --coverage -fprofile-update=atomic' test-programs
	@find $(COVERED) -name '*.gcda' -delete
	@$(MAKE) --no-print-directory BUILD=$(COVERED) test-unit test-api >$(COVERED)/tests.log
	@echo server/ && $(call GCOVR,server)
	@echo proto/ && $(call GCOVR,proto)
	@echo maths/ && $(call GCOVR,maths) --fail-under-line 95
	@echo "Lines by file are in $(COVERED)/*.txt"
