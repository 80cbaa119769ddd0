//! Reads a program's standard error for the lines that tell why it died, and where.

mod java;
mod python;

const FIRST_LINES: usize = 2;
const LINES_OF_A_CAUSE: usize = 7;
const LAST_LINES: usize = 4;
/// This much of the end is shown if the cause is not known, as it is most often there.
const LAST_WORDS: usize = 9;

/// A line with one of these says why a program died, whatever it printed before.
const CAUSES: [&str; 4] = [
    java::UNCAUGHT,
    "Sanitizer: ",
    ": runtime error: ",
    "panicked at",
];

/// Standard error, without the libraries' frames and other noise.
pub struct Trace<'a> {
    pub lines: Vec<&'a [u8]>,
}

impl<'a> Trace<'a> {
    /// `source` is the name of the source file, which a command lacks.
    pub fn new(lines: Vec<&'a [u8]>, source: Option<&str>) -> Self {
        let lines = without_a_sanitizers_noise(lines, source);
        let lines = java::without_noise(lines);
        let lines = python::without_noise(lines);
        Self { lines }
    }

    /// The indices of the lines at both ends, and of the cause if it lies between them.
    pub fn excerpt(&self) -> Vec<usize> {
        let length = self.lines.len();
        let mut excerpt = self.cause();
        excerpt.extend(0..FIRST_LINES);
        excerpt.extend(length.saturating_sub(LAST_LINES)..length);
        excerpt
    }

    /// The lines that name the fault and the innermost of the user's frames.
    fn cause(&self) -> Vec<usize> {
        let lines = &self.lines;
        if let Some(cause) = java::cause(lines) {
            return cause;
        }
        let last_words = lines.len().saturating_sub(LAST_WORDS);
        let first = match python::innermost_frame(lines) {
            // Its callers come before it, and get the room that is left.
            Some(frame) => frame.min(last_words),
            None => lines
                .iter()
                .position(|line| is_a_cause(line))
                .unwrap_or(last_words),
        };
        (first..first + LINES_OF_A_CAUSE).collect()
    }
}

fn is_a_cause(line: &[u8]) -> bool {
    CAUSES.iter().any(|cause| holds(line, cause))
}

/// A sanitizer's trace is cut below `main`, and above it the libraries' frames are left out.
fn without_a_sanitizers_noise<'a>(lines: Vec<&'a [u8]>, source: Option<&str>) -> Vec<&'a [u8]> {
    let mut kept = Vec::new();
    for line in lines {
        let is_banner = line.iter().all(|&byte| byte == b'=') || holds(line, ":DEADLYSIGNAL");
        let is_frame = line.starts_with(b"    #") && holds(line, " 0x");
        let is_a_librarys = is_frame && source.is_some_and(|name| !holds(line, name));
        if !is_banner && !is_a_librarys {
            kept.push(line);
        }
        if is_frame && holds(line, " in main ") {
            break;
        }
    }
    kept
}

fn holds(line: &[u8], part: &str) -> bool {
    position(line, part).is_some()
}

fn position(line: &[u8], part: &str) -> Option<usize> {
    memchr::memmem::find(line, part.as_bytes())
}
