# shellcheck shell=bash
# What the checks share. Each has an empty folder, goes on after a fault, and fails at its end.

# shellcheck disable=SC2034 # Used by the scripts that source this.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
export LC_ALL=C
scratch=$(mktemp -d)
faults=0

leave() {
    local status=$?
    rm -rf "$scratch"
    exit $((status != 0 || faults > 0))
}
trap leave EXIT

fault() {
    echo "fault: $*"
    faults=$((faults + 1))
}

# expect_json CONDITION COMMAND...
# The command succeeds and prints one JSON value, of which the jq condition is true.
expect_json() {
    local condition=$1
    shift
    "$@" >"$scratch/out" || fault "$* exits with $?"
    local near="def near(\$value; \$percent): (. - \$value | fabs) <= (\$value | fabs) * \$percent / 100;"
    jq -es "$near length == 1 and (.[0] | $condition)" "$scratch/out" >/dev/null ||
        fault "$*: not ($condition) in $(head -c 1500 "$scratch/out")"
}

# expect_text WORDS COMMAND...
expect_text() {
    local words=$1
    shift
    "$@" >"$scratch/out" || fault "$* exits with $?"
    grep -qF -- "$words" "$scratch/out" || fault "$* does not print '$words'"
}

# expect_refusal WORDS COMMAND...
# The command exits with 2, prints nothing on stdout, and one line with these words on stderr.
expect_refusal() {
    local words=$1 status=0
    shift
    "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
    if ((status != 2)) || [[ -s $scratch/out || $(wc -l <"$scratch/err") != 1 ]] ||
        ! grep -qF -- "$words" "$scratch/err"; then
        fault "$* is not refused with '$words': status $status, $(cat "$scratch/err" "$scratch/out")"
    fi
}
