//! The checks of GCC and clang, from the best down.

use crate::judge::toolchain::language::Checks;

const ALL: &str = "-fsanitize=address,undefined,float-cast-overflow";
const UNDEFINED: &str = "-fsanitize=undefined,float-cast-overflow";
/// Traps need no run-time library, but tell no line.
const TRAPS: &str = "-fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error";

/// `bounds-strict` covers the last array of a struct. The `-fno` flags keep an overflow whose
/// result is unused, which a `#pragma GCC optimize` would remove together with its check.
const GCC: &str = "-fsanitize=bounds-strict -ftrivial-auto-var-init=pattern \
                   -fno-tree-dce -fno-tree-dse -fno-tree-sink -fno-ipa-pure-const";
const CLANG: &str = "-ftrivial-auto-var-init=pattern";
/// It can't fill unset variables with a pattern.
pub const GCC_BEFORE_12: &str = "-fsanitize=bounds-strict";
/// In those versions a pragma undoes the `-fno` flags, but not an earlier pragma.
pub const KEEP_UNUSED: &str =
    "#pragma GCC optimize \"no-tree-dce,no-tree-dse,no-tree-sink,no-ipa-pure-const\"";

const NO_ADDRESSES: Option<&str> = Some("AddressSanitizer's checks");
const NO_LINES: Option<&str> = Some("AddressSanitizer and the lines of faults");
const NO_SANITIZERS: Option<&str> = Some("AddressSanitizer and UndefinedBehaviorSanitizer");

/// A compiler refuses another's flags at once.
pub const CHECKS: [Checks; 10] = [
    Checks::new(ALL, GCC, None),
    Checks::new(ALL, CLANG, None),
    Checks::new(ALL, GCC_BEFORE_12, None),
    Checks::new(UNDEFINED, GCC, NO_ADDRESSES),
    Checks::new(UNDEFINED, CLANG, NO_ADDRESSES),
    Checks::new(UNDEFINED, GCC_BEFORE_12, NO_ADDRESSES),
    Checks::new(TRAPS, GCC, NO_LINES),
    Checks::new(TRAPS, CLANG, NO_LINES),
    Checks::new(TRAPS, GCC_BEFORE_12, NO_LINES),
    Checks::new("", "", NO_SANITIZERS),
];
