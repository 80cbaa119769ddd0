//! Stands in for GCC's `<bits/stdc++.h>`, which judges have and Apple's library lacks.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

pub const CATCH_ALL: &str = "bits/stdc++.h";
/// The file in which the compiler lists the headers that it read.
const LIST: &str = "headers";

/// What programs use of GCC's own helpers. Apple's library has a `__gcd` too, but it refuses signed
/// numbers.
const GCC_HELPERS: &str = "
#define __gcd __signed_gcd
#if __cplusplus >= 201103L
#define __helper constexpr
#else
#define __helper
#endif
namespace std {
template <class T> __helper T __gcd(T a, T b) { return b ? __gcd<T>(b, a % b) : a; }
template <class T> __helper T __lg(T n) { return n ? 63 - __builtin_clzll(n) : -1; }
}";

const STANDARD_HEADERS: &str = "\
    algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono \
    cinttypes climits clocale cmath compare complex concepts condition_variable csetjmp csignal \
    cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque exception format \
    forward_list fstream functional future initializer_list iomanip ios iostream istream iterator \
    limits list locale map memory mutex new numbers numeric optional ostream queue random ranges \
    ratio regex set span sstream stack stdexcept streambuf string string_view thread tuple \
    type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector";

pub fn write_into(folder: &Path) -> io::Result<()> {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let includes: String = STANDARD_HEADERS.split(' ').map(include).collect();
    let text = format!("#pragma once\n{includes}{GCC_HELPERS}\n");
    fs::create_dir(folder.join("bits"))?;
    fs::write(folder.join(CATCH_ALL), text)
}

/// The header serves only where the library has none.
pub fn flags(folder: &Path) -> [OsString; 5] {
    [
        "-idirafter".into(),
        folder.into(),
        "-MD".into(),
        "-MF".into(),
        folder.join(LIST).into(),
    ]
}

pub fn caveat(folder: &Path) -> Option<String> {
    let list = fs::read_to_string(folder.join(LIST)).ok()?;
    let ours = format!("{}/{CATCH_ALL}", folder.file_name()?.display());
    let caveat = format!("We supplied <{CATCH_ALL}>, so a pasted command needs one of your own.");
    list.contains(&ours).then_some(caveat)
}
