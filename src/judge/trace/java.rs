//! Java's traces: an exception, and then its frames from the innermost out.
//!
//! ```text
//! Exception in thread "main" java.lang.RuntimeException: no pile
//!     at Main.main(Main.java:9)
//! Caused by: java.util.NoSuchElementException
//!     at java.base/java.util.Scanner.nextInt(Scanner.java:2212)
//!     at Main.read(Main.java:4)
//! ```

use super::{holds, position, stretch_and_line};

pub const UNCAUGHT: &str = "Exception in thread";
const LIBRARY_PACKAGES: [&str; 4] = ["java.", "javax.", "jdk.", "sun."];
/// Past this column, an exception's name may be lost when its line is shortened.
const FAR_RIGHT: usize = 40;

pub fn without_noise(lines: Vec<&[u8]>) -> Vec<&[u8]> {
    let mut kept = Vec::new();
    for line in lines {
        if let Some(class) = class_of_a_frame(line) {
            if !is_the_librarys(class) {
                kept.push(line);
            }
        } else if let Some(start @ FAR_RIGHT..) = start_of_an_exception(line) {
            // It follows what the program printed with no line break.
            let (debugging, exception) = line.split_at(start);
            kept.extend([debugging, exception]);
        } else {
            kept.push(line);
        }
    }
    kept
}

/// The last run of frames is that of the deepest cause, or of the exception that ended the program.
pub fn cause(lines: &[&[u8]]) -> Option<Vec<usize>> {
    let outermost = lines.iter().rposition(|line| is_a_frame(line))?;
    let heading = lines[..outermost]
        .iter()
        .rposition(|line| !is_a_frame(line))?;
    // A deeper cause may have no frames of the user's but those that it shares with this one.
    let deeper = (outermost..lines.len()).rfind(|&index| lines[index].starts_with(b"Caused by:"));
    // This is the exception that wraps it, or the start of its own message if that has more lines.
    let earlier = (0..heading).rfind(|&index| names_an_exception(lines[index]));
    Some(stretch_and_line(heading, deeper.or(earlier)))
}

fn is_a_frame(line: &[u8]) -> bool {
    class_of_a_frame(line).is_some()
}

fn class_of_a_frame(line: &[u8]) -> Option<&str> {
    let frame = str::from_utf8(line.strip_prefix(b"\tat ")?).ok()?;
    let (method, _place) = frame.split_once('(')?;
    let (class, _name) = method.rsplit_once('.')?;
    Some(class)
}

/// The name of a module, which may stand before the class, opens like that of a package.
fn is_the_librarys(class: &str) -> bool {
    let mut packages = LIBRARY_PACKAGES.iter();
    packages.any(|package| class.starts_with(package))
}

fn names_an_exception(line: &[u8]) -> bool {
    !is_a_frame(line) && (holds(line, "Exception") || holds(line, "Error"))
}

fn start_of_an_exception(line: &[u8]) -> Option<usize> {
    let start = position(line, UNCAUGHT).or_else(|| position(line, "java."))?;
    names_an_exception(&line[start..]).then_some(start)
}
