# Builds Kingpin for JavaScript: kingpin.wasm, and the binding kingpin.js with its marshal.js.
# Usage, from the top of the checkout: make -f examples/bindings/javascript/Makefile [SETTING...]
#   OUT=FOLDER        where to build
#   OPTIMIZE=-O2      how to compile the whole API
#   CALLERS='*.js'    instead, a small module with only what these files call; it needs wasm-opt
OUT ?= .build/$(if $(CALLERS),wasm-small,wasm)
OPTIMIZE ?= -Os
WASM_CC ?= clang
HERE := examples/bindings/javascript
GENERATOR := examples/bindings/generator
HEADERS := $(wildcard include/kingpin/*.h)

TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
COMPILE := $(WASM_CC) $(TARGET) -std=c11 -fno-math-errno -fvisibility=hidden
# With the stack first, an overflow traps. Below 1 MB, the address of data takes a byte less.
LINK := $(WASM_CC) $(TARGET) -mexec-model=reactor -Wl,--export=malloc,--export=free \
	-Wl,--strip-debug,--compress-relocations,--stack-first,-z,stack-size=786432

.PHONY: all
.DELETE_ON_ERROR:
all: $(OUT)/kingpin.wasm $(OUT)/kingpin.js $(OUT)/marshal.js

$(OUT)/kingpin.c: $(HEADERS) $(shell find src -name '*.[ch]' -o -name '*.py')
	python3 src/package/amalgamate.py $(OUT)

$(OUT)/whole.json: $(HEADERS) $(wildcard $(GENERATOR)/*.py)
	@mkdir -p $(@D)
	python3 $(GENERATOR)/describe.py -o $@

$(OUT)/kingpin.js: $(OUT)/$(if $(CALLERS),called,whole).json
	python3 $(GENERATOR)/bind.py javascript $< >$@

$(OUT)/marshal.js: $(HERE)/marshal.js
	@mkdir -p $(@D)
	cp $< $@

ifndef CALLERS

$(OUT)/kingpin.o: $(OUT)/kingpin.c $(HERE)/Makefile
	$(COMPILE) $(OPTIMIZE) -c $< -o $@

$(OUT)/kingpin.wasm: $(OUT)/kingpin.o
	$(LINK) $< -o $@ -Wl,--export-dynamic,--strip-all

else

# In WebAssembly a call takes few bytes, and vectorised or strength-reduced loops take many.
LLVM := -inline-call-penalty=0 -inline-threshold=-20 -enable-gvn-hoist \
	-vectorize-loops=false -vectorize-slp=false -disable-lsr
SMALL := -DKPI_SMALL -Oz -flto -fno-vectorize -fno-slp-vectorize -Xclang -fmerge-functions \
	$(LLVM:%=-mllvm %)
SMALL_LINK := $(LLVM:%=-Xlinker -mllvm -Xlinker %)
# Where a step spends most of its time: arithmetic on lanes and vectors, and the wheels' kernel.
HOT := l[34]?_.*|kpi_packed_.*|kpi_wheels_(solve|warm_start)_wasm

$(OUT)/called.json: $(OUT)/whole.json $(wildcard $(CALLERS))
	python3 $(GENERATOR)/narrow.py $^ -o $@ --exports $(OUT)/exports

$(OUT)/exports: $(OUT)/called.json ;

$(OUT)/kingpin.o: $(OUT)/kingpin.c $(HERE)/Makefile
	$(COMPILE) $(SMALL) -c $< -o $@

$(OUT)/small_heap.o: $(HERE)/small_heap.c src/base/heap.h $(HERE)/Makefile
	@mkdir -p $(@D)
	$(COMPILE) -Oz -fno-builtin-malloc -Iinclude -Isrc -c $< -o $@

$(OUT)/linked.wasm: $(OUT)/kingpin.o $(OUT)/small_heap.o $(OUT)/exports
	$(LINK) $(SMALL_LINK) $(filter %.o,$^) -Wl,@$(OUT)/exports -o $@

$(OUT)/optimized.wasm: $(OUT)/linked.wasm
	wasm-opt -Oz --low-memory-unused --debuginfo $< -o $@

$(OUT)/kingpin.wasm: $(OUT)/optimized.wasm $(wildcard $(HERE)/shrink/*.py) $(HERE)/Makefile
	python3 $(HERE)/shrink/shrink.py $< -o $@ --hot '$(HOT)'

endif
