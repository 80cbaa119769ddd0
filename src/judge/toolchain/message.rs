//! Tells the lines of a compiler's message apart.

use std::path::Path;

/// A warning or a note, as GCC and clang word them.
pub fn is_a_remark(line: &str) -> bool {
    line.contains(": note: ") || line.contains(": warning: ")
}

/// For a text that opens with a path. `SourceFile::shorten_paths` has left only the library's paths
/// absolute.
pub fn is_the_users(text: &str) -> bool {
    !Path::new(text).is_absolute()
}
