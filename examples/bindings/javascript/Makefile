# Builds Kingpin for JavaScript: kingpin.wasm, and the binding kingpin.js with its marshal.js.
# Usage: make -j -f examples/bindings/javascript/Makefile OUT=FOLDER, from the top of the checkout.
OUT ?= .build/wasm
WASM_CC ?= clang
GENERATOR := examples/bindings/generator

TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
FLAGS := $(TARGET) -std=c11 -ffp-contract=off -DKPI_CONTRACTION_IS_OFF -fno-math-errno \
	-fvisibility=hidden -Iinclude -Isrc -MMD -MP

# The wide kernels, where a step spends its time, are compiled for speed, and the rest for size.
SOURCES := $(sort $(shell find src -name '*.c'))
KERNELS := $(filter %_lanes.c,$(SOURCES))
OBJECTS := $(SOURCES:%.c=$(OUT)/%.o) $(KERNELS:%.c=$(OUT)/%.simd.o)
THIS := $(lastword $(MAKEFILE_LIST))

.PHONY: all
.DELETE_ON_ERROR:
all: $(OUT)/kingpin.wasm.gz $(OUT)/kingpin.js $(OUT)/marshal.js

$(OUT)/%.o: %.c $(THIS)
	@mkdir -p $(@D)
	$(WASM_CC) $(FLAGS) -Os -c $< -o $@

$(OUT)/%.simd.o: %.c $(THIS)
	@mkdir -p $(@D)
	$(WASM_CC) $(FLAGS) -O2 -DKPI_LANES_WASM -c $< -o $@

$(OUT)/kingpin.wasm: $(OBJECTS)
	$(WASM_CC) $(TARGET) -mexec-model=reactor $^ -o $@ \
		-Wl,--export-dynamic,--export=malloc,--export=free,--strip-all,--compress-relocations \
		-Wl,--stack-first,-z,stack-size=1048576

$(OUT)/kingpin.wasm.gz: $(OUT)/kingpin.wasm
	gzip -9 -n <$< >$@

$(OUT)/kingpin.js: $(wildcard include/kingpin/*.h $(GENERATOR)/*.py)
	@mkdir -p $(@D)
	python3 $(GENERATOR)/describe.py -o $(OUT)/kingpin.json
	python3 $(GENERATOR)/bind.py javascript $(OUT)/kingpin.json >$@

$(OUT)/marshal.js: examples/bindings/javascript/marshal.js
	@mkdir -p $(@D)
	cp $< $@

-include $(OBJECTS:.o=.d)
