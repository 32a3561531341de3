#!/bin/sh
# What the scripts that run inside a root share.

install_packages() {
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# The first fenced block of a Markdown file that holds some text.
block_with() {
    awk -v text="$2" '
        /^```/ { if (inside && index(block, text)) { printf "%s", block; found = 1; exit }
                 inside = !inside; block = ""; next }
        { block = block $0 "\n" }
        END { exit !found }' "$1"
}

# Starts a command that ends up serving, and sets `address`. The network is the host's, so the
# daemon takes a free port in place of 8080.
start_serving() {
    "$@" >/tmp/serve.log 2>&1 &
    until address=$(grep -so '"url":"http://[^"]*' /tmp/serve.log); do
        kill -0 $! 2>/dev/null || {
            cat /tmp/serve.log
            return 1
        }
        sleep 1
    done
    address=${address##*/}
}

# Runs a block of the manual against that daemon.
run_block() {
    commands=$(block_with "$1" "$2")
    sh -ec "$(printf '%s\n' "$commands" | sed "s/127\.0\.0\.1:8080/$address/g")"
}
