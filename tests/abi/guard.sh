# shellcheck shell=bash
# The ABI as built, against the baseline. `root` is the checkout.

# build_exports INCLUDE_FOLDER LIBRARY
# Every exported function is in src/api, so that alone is built, with debug information.
build_exports() {
    (cd "${root:?}" && gcc -std=c11 -g -shared -fPIC -fvisibility=hidden -I"$1" -Isrc src/api/*.c \
        -o "$2")
}

# dump_abi LIBRARY
dump_abi() {
    abidw --suppressions "$root/tests/abi/private.abignore" --drop-undefined-syms --no-show-locs \
        --no-corpus-path --no-comp-dir-path --no-architecture --no-elf-needed --short-locs \
        --type-id-style hash "$1"
}

# only_additions OLD_DUMP NEW_DUMP
# abidiff reports a struct that has grown as a change, so its report is read: it may tell of
# nothing else.
only_additions() {
    local report status=0
    report=$(abidiff --no-added-syms --leaf-changes-only "$1" "$2") || status=$?
    ((status == 0)) && return
    local harmless="^$|summary: |^'struct kp_\w+' changed:$|^  type size changed"
    harmless+="|data member insertions?:$|', at offset [0-9]+ \(in bits\)$"
    if ((status != 4)) || grep -qvE "$harmless" <<<"$report"; then
        echo "$report"
        return 1
    fi
}

# keeps_the_abi INCLUDE_FOLDER SCRATCH_FOLDER
# Leaves the new ABI in SCRATCH_FOLDER/built.abi. abidiff cannot see constants, nor which structs
# may grow, so the description is compared too.
keeps_the_abi() {
    local status=0
    build_exports "$1" "$2/libkingpin.so" && dump_abi "$2/libkingpin.so" >"$2/built.abi" || return
    only_additions "$root/tests/abi/baseline.abi" "$2/built.abi" || status=1
    "$root/examples/bindings/generator/describe.py" --headers "$1/kingpin" --check \
        --since "$root/examples/bindings/kingpin.json" || status=1
    return $status
}
