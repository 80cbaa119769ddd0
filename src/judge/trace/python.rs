//! Python's traces: the frames from the outermost in, and then the exception.
//!
//! ```text
//!   File "a.py", line 3, in <module>
//!     print(Fraction(1, 0))
//!           ^^^^^^^^^^^^^^
//!   File "/usr/lib/python3.11/fractions.py", line 157, in __new__
//!     raise ZeroDivisionError('Fraction(%s, 0)' % numerator)
//! ZeroDivisionError: Fraction(1, 0)
//! ```

use std::path::Path;

use super::stretch_and_line;

/// Every Python has this file in its library.
const LANDMARK: &str = "encodings/aliases.py";
const INSTALLED_PACKAGES: [&str; 2] = ["site-packages", "dist-packages"];

/// Whose frame a line belongs to.
#[derive(Clone, Copy)]
enum Frame {
    None,
    Users,
    Librarys,
}

pub fn without_noise(lines: Vec<&[u8]>) -> Vec<&[u8]> {
    let mut kept = Vec::new();
    let mut frame = Frame::None;
    for line in lines {
        frame = match file_of_a_frame(line) {
            Some(file) if is_the_librarys(file) => Frame::Librarys,
            Some(_) => Frame::Users,
            None if is_indented(line) => frame,
            None => Frame::None,
        };
        let is_noise = match frame {
            Frame::None => false,
            Frame::Users => line.iter().all(|byte| b"^~ ".contains(byte)),
            Frame::Librarys => true,
        };
        if !is_noise {
            kept.push(line);
        }
    }
    kept
}

/// The `<string>` of an `eval` is no file to look in.
pub fn innermost_frame(lines: &[&[u8]]) -> Option<usize> {
    let is_in_a_file = |line| file_of_a_frame(line).is_some_and(|file| !file.starts_with('<'));
    lines.iter().copied().rposition(is_in_a_file)
}

/// A frame may quote many lines of code before its exception comes.
pub fn cause(lines: &[&[u8]], frame: usize) -> Vec<usize> {
    let exception = (frame..lines.len()).find(|&index| !is_indented(lines[index]));
    stretch_and_line(frame, exception)
}

fn is_indented(line: &[u8]) -> bool {
    line.starts_with(b"  ")
}

fn file_of_a_frame(line: &[u8]) -> Option<&str> {
    let frame = str::from_utf8(line.strip_prefix(b"  File \"")?).ok()?;
    let (file, _place) = frame.split_once("\", line ")?;
    Some(file)
}

/// Its place beside the source would not tell: a helper module may be on `PYTHONPATH`, and the
/// library may be in the source's folder.
fn is_the_librarys(file: &str) -> bool {
    file.starts_with("<frozen ") || Path::new(file).ancestors().any(holds_a_library)
}

fn holds_a_library(folder: &Path) -> bool {
    let is_named = |name| folder.ends_with(name);
    INSTALLED_PACKAGES.iter().any(is_named) || folder.join(LANDMARK).is_file()
}
