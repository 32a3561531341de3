# make install   puts the daemon, its sample games and its manual under PREFIX
# make deb       builds build/rgsd_VERSION_ARCH.deb

PREFIX ?= /usr/local
INSTALLED = $(DESTDIR)$(PREFIX)
DEB_ROOT = $(abspath $(BUILD)/deb)

.PHONY: install uninstall deb

$(BUILD)/rgsd.1: deploy/make-man-page $(BUILD)/rgsd
	deploy/make-man-page $(BUILD)/rgsd >$@

install: $(BUILD)/rgsd $(BUILD)/rgsd.1
	install -D -m 755 $(BUILD)/rgsd "$(INSTALLED)/bin/rgsd"
	install -D -m 644 $(BUILD)/rgsd.1 "$(INSTALLED)/share/man/man1/rgsd.1"
	install -D -m 644 -t "$(INSTALLED)/share/rgsd/games" config/games/*.*
	install -D -m 644 -t "$(INSTALLED)/share/rgsd" config/rgsd.json deploy/haproxy.cfg deploy/alerts.yml
	install -D -m 644 -t "$(INSTALLED)/share/doc/rgsd" docs/*.md
	sed 's|/usr/bin/rgsd|$(PREFIX)/bin/rgsd|' deploy/rgsd.service >$(BUILD)/rgsd.service
	install -D -m 644 -t "$(INSTALLED)/lib/systemd/system" $(BUILD)/rgsd.service

uninstall:
	rm -rf "$(INSTALLED)/share/rgsd" "$(INSTALLED)/share/doc/rgsd"
	rm -f "$(INSTALLED)/bin/rgsd" "$(INSTALLED)/share/man/man1/rgsd.1" \
		"$(INSTALLED)/lib/systemd/system/rgsd.service"

deb:
	@deploy/install-packages run deb
	@rm -rf "$(DEB_ROOT)"
	@$(SUBMAKE) install DESTDIR="$(DEB_ROOT)" PREFIX=/usr
	deploy/debian/pack "$(DEB_ROOT)" "$(BUILD)"
