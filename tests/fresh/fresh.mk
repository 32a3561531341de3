# The last commit on a machine with nothing on it. Needs root, and downloads about 200 MB.

.PHONY: test-fresh

test-fresh:
	@deploy/install-packages fresh
	tests/fresh/run
