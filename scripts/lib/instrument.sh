#!/bin/sh
# Wraps rustc for `npm run fuzz`, and adds libFuzzer's coverage counters to the crates under test.
# Cargo keeps what a wrapper builds apart, and shares the dependencies with the usual build.

counters="-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3
  -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table"

case "$CARGO_PKG_NAME" in
slicescope-isa | slicescope-image | slicescope-api)
  exec "$@" $counters -Cllvm-args=-sanitizer-coverage-trace-compares ;;
slicescope-machine | slicescope-analysis)
  exec "$@" $counters ;;
*)
  exec "$@" ;;
esac
