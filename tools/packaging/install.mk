# SPDX-License-Identifier: GPL-2.0-only
#
# The shared library, the man page, and every way of installing.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
PYTHON ?= python3
PYTHONDIR ?= $(shell $(PYTHON) tools/python/site_dir.py '$(PREFIX)' 2>/dev/null || \
		     echo '$(PREFIX)/lib/python3/dist-packages')
# DKMS looks here whatever the prefix.
DKMSDIR ?= /usr/src

SONAME := libtlpcraft.so.1
SHARED_LIB := libtlpcraft.so.$(VERSION)
PYTHON_FILES := $(wildcard tools/python/tlpcraft/*.py) tools/python/tlpcraft/py.typed
DIST_INFO := tlpcraft-$(VERSION).dist-info
DIST_FILES := $(addprefix $(O)/python/$(DIST_INFO)/,METADATA entry_points.txt)

.PHONY: shared install uninstall modules_install dkms-install dkms-uninstall deb

all: shared $(O)/tlpcraft.1

# With PKG_CONFIG_PATH=build and PYTHONPATH=build/python, the build tree works as it is.
shared: $(O)/$(SONAME) $(O)/libtlpcraft.so $(O)/tlpcraft.pc $(O)/python/$(DIST_INFO)

$(O)/$(SONAME) $(O)/libtlpcraft.so: $(O)/$(SHARED_LIB)
	@ln -sf $(SHARED_LIB) $@

$(O)/tlpcraft.pc: tools/packaging/tlpcraft.pc.in tools/lib/base/version.h
	@mkdir -p $(@D)
	@$(call fill_in_pc,$(CURDIR),$(abspath $(O)),$(CURDIR)/include) | \
		sed 's|^Cflags: .*|& -I$${includedir}/uapi|; s|^Libs: .*|& -Wl,-rpath,$${libdir}|' >$@

# pytest finds its plugins through this directory.
$(O)/python/$(DIST_INFO): $(PYTHON_FILES) tools/lib/base/version.h
	@rm -rf $(@D)
	@mkdir -p $@ $(@D)/tlpcraft/lib
	@cp $(PYTHON_FILES) $(@D)/tlpcraft
	@ln -s ../../../$(SONAME) $(@D)/tlpcraft/lib
	@printf '%s\n' 'Metadata-Version: 2.1' 'Name: tlpcraft' 'Version: $(VERSION)' >$@/METADATA
	@printf '%s\n' '[pytest11]' 'tlpcraft.pytest_plugin = tlpcraft.pytest_plugin' \
		>$@/entry_points.txt

# Only what the public headers declare is visible, and what that does not reach is dropped.
$(O)/$(SHARED_LIB): $(LIB_OBJS)
	@echo "  LD      $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) \
		-Wl,--no-undefined,--gc-sections,--as-needed -o $@ $^ $(LIB_LDLIBS)

$(O)/tlpcraft.1: $(O)/tlpcraft $(addprefix tools/packaging/,tlpcraft.1.in man.awk)
	@echo "  GEN     $@"
	@$(FILL_IN) tools/packaging/tlpcraft.1.in | \
		awk -v tool='$(EMULATOR) $<' -f tools/packaging/man.awk >$@

FILL_IN = sed -e '/SPDX-License-Identifier/d' -e 's|@VERSION@|$(VERSION)|'
fill_in_pc = $(FILL_IN) -e 's|@PREFIX@|$1|; s|@LIBDIR@|$2|; s|@INCLUDEDIR@|$3|' \
	     tools/packaging/tlpcraft.pc.in

# What is installed where. Each line calls $1 with a mode, a directory and files.
define installed_files
$(call $1,755,$(BINDIR),$(O)/tlpcraft)
$(call $1,644,$(LIBDIR),$(O)/$(SHARED_LIB))
$(call $1,644,$(INCLUDEDIR)/tlpcraft,$(wildcard include/tlpcraft/*.h))
$(call $1,644,$(INCLUDEDIR)/linux,$(wildcard include/uapi/linux/*.h))
$(call $1,644,$(MANDIR)/man1,$(O)/tlpcraft.1)
$(call $1,644,$(DATADIR)/tlpcraft/maps,$(wildcard tools/maps/*))
$(call $1,644,$(DATADIR)/tlpcraft/lessons,$(wildcard Documentation/lessons/*.*))
$(call $1,644,$(DATADIR)/tlpcraft/lessons/exercises,$(wildcard Documentation/lessons/exercises/*))
$(call $1,644,$(DATADIR)/tlpcraft/lessons/solutions,$(wildcard Documentation/lessons/solutions/*))
$(call $1,644,$(DATADIR)/tlpcraft/examples,$(wildcard Documentation/examples/*.*))
$(call $1,644,$(PYTHONDIR)/tlpcraft,$(PYTHON_FILES))
$(call $1,644,$(PYTHONDIR)/$(DIST_INFO),$(DIST_FILES))
endef

put = $(if $3,install -D -m $1 -t '$(DESTDIR)$2' $3)
take = rm -f $(foreach file,$(notdir $3),'$(DESTDIR)$2/$(file)')

# These get their names or their text as they are installed.
COMPLETION = '$(DESTDIR)$(DATADIR)/bash-completion/completions/tlpcraft'
PC_FILE = '$(DESTDIR)$(LIBDIR)/pkgconfig/tlpcraft.pc'
SONAME_LINK = '$(DESTDIR)$(LIBDIR)/$(SONAME)'
LINKER_LINK = '$(DESTDIR)$(LIBDIR)/libtlpcraft.so'
PYTHON_PACKAGE = '$(DESTDIR)$(PYTHONDIR)/tlpcraft'

install: all ## install the command and both libraries in PREFIX (/usr/local), below DESTDIR
	@$(call installed_files,put)
	@install -D -m 644 tools/packaging/tlpcraft.bash $(COMPLETION)
	@$(call fill_in_pc,$(PREFIX),$(LIBDIR),$(INCLUDEDIR)) | install -D -m 644 /dev/stdin $(PC_FILE)
	@ln -sf $(SHARED_LIB) $(SONAME_LINK)
	@mkdir -p $(PYTHON_PACKAGE)/lib
	@ln -sfr $(SONAME_LINK) $(PYTHON_PACKAGE)/lib/$(SONAME)
	@ln -sf $(SONAME) $(LINKER_LINK)
	@echo '  INSTALL $(DESTDIR)$(PREFIX)'

uninstall: ## remove what install put there
	@$(call installed_files,take)
	@rm -f $(COMPLETION) $(PC_FILE) $(SONAME_LINK) $(LINKER_LINK)
	@rm -rf $(PYTHON_PACKAGE) '$(DESTDIR)$(PYTHONDIR)/$(DIST_INFO)'
	@for dir in '$(DESTDIR)$(INCLUDEDIR)/tlpcraft' '$(DESTDIR)$(DATADIR)/tlpcraft'; do \
		[ ! -d "$$dir" ] || find "$$dir" -type d -empty -delete; \
	done

INSTALL_MOD_PATH ?= $(DESTDIR)

modules_install: modules ## install the module for the running kernel, or for KDIR
	@tools/dev/build-module $(KDIR) $(O)/kmod INSTALL_MOD_PATH='$(INSTALL_MOD_PATH)' \
		modules_install

DKMS_SOURCE = '$(DESTDIR)$(DKMSDIR)/tlpcraft-$(VERSION)'

dkms-install: dkms-uninstall ## put the module's source where DKMS finds it
	@find Kbuild kmod include/uapi \( -name Kbuild -o -name '*.[ch]' \) \
		-exec install -D -m 644 {} $(DKMS_SOURCE)/{} \;
	@$(FILL_IN) tools/packaging/dkms.conf.in | \
		install -m 644 /dev/stdin $(DKMS_SOURCE)/dkms.conf
	@echo '  INSTALL' $(DKMS_SOURCE)

dkms-uninstall: ## remove that source
	@rm -rf $(DKMS_SOURCE)

deb: ## build Debian packages in build/deb
	@tools/packaging/make-deb $(VERSION) $(O)/deb
