# make && make install [PREFIX=/usr/local] [DESTDIR=], for Linux and other ELF systems.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
CARGO ?= cargo
CARGO_TARGET_DIR ?= ../../target

out := $(CARGO_TARGET_DIR)/release
version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
soname := libhoptable.so.$(shell sed -n 's/^.define HOPTABLE_ABI_VERSION //p' include/hoptable.h)
sources := Makefile Cargo.toml $(shell find src ../../src ../../data ../../build.rs ../../Cargo.* -type f)
# The system libraries that a static link needs, as rustc lists them.
native := $(abspath $(out))/hoptable_c.native
lib := $(DESTDIR)$(LIBDIR)

build = $(CARGO) rustc --locked --release --target-dir "$(CARGO_TARGET_DIR)" --lib -- \
	-C link-arg=-Wl,-soname,$(soname) --print "native-static-libs=$(native)" && touch "$(out)/hoptable_c.built"

.PHONY: all install header bench

all:
	$(build)

# After `make`, installing needs no cargo, which root seldom has.
$(out)/hoptable_c.built: $(sources)
	$(build)

install: $(out)/hoptable_c.built
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path, not '$(PREFIX)'))
	install -d "$(lib)/pkgconfig" "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 include/hoptable.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 "$(out)/libhoptable_c.a" "$(lib)/libhoptable.a"
	install -m 755 "$(out)/libhoptable_c.so" "$(lib)/$(soname)"
	ln -sf $(soname) "$(lib)/libhoptable.so"
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
		-e "s|@VERSION@|$(version)|; s|@NATIVE@|$$(cat "$(native)")|" \
		hoptable.pc.in > "$(lib)/pkgconfig/hoptable.pc"
	chmod 644 "$(lib)/pkgconfig/hoptable.pc"

header:
	HOPTABLE_WRITE_HEADER=1 $(CARGO) test --locked --profile dev --lib the_header_is_current

bench: all
	ln -sf libhoptable_c.so "$(out)/$(soname)"
	$(CC) -O2 -Iinclude bench.c "$(out)/$(soname)" -Wl,-rpath,"$(abspath $(out))" -o "$(out)/bench-shared"
	$(CC) -O2 -Iinclude bench.c "$(out)/libhoptable_c.a" $$(cat "$(native)") -o "$(out)/bench-static"
	@for linking in shared static; do \
		echo "$$linking library"; "$(out)/bench-$$linking" || exit; \
	done
