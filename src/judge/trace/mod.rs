//! Reads a program's standard error for the lines that tell why it died, and where.

mod java;
mod python;

// With a gap after the start and one after the cause, an excerpt has 12 lines at most.
const LINES_AT_EACH_END: usize = 2;
const LINES_OF_A_CAUSE: usize = 6;
/// The end gets all the room if the cause is not known, as it is most often there.
const LAST_WORDS: usize = 9;

/// A line with one of these says why a program died, whatever it printed before.
const CAUSES: [&str; 5] = [
    java::UNCAUGHT,
    "java.lang.",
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
        excerpt.extend(0..LINES_AT_EACH_END);
        excerpt.extend(length.saturating_sub(LINES_AT_EACH_END)..length);
        excerpt
    }

    /// The lines that name the fault and the innermost of the user's frames.
    fn cause(&self) -> Vec<usize> {
        let lines = &self.lines;
        if let Some(cause) = java::cause(lines) {
            return cause;
        }
        let last_words = lines.len().saturating_sub(LAST_WORDS)..lines.len();
        if let Some(frame) = python::innermost_frame(lines) {
            // Its callers come before it, and get the room that is left.
            if last_words.contains(&frame) {
                return last_words.collect();
            }
            return python::cause(lines, frame);
        }
        match lines.iter().position(|line| is_a_cause(line)) {
            Some(first) => (first..first + LINES_OF_A_CAUSE).collect(),
            None => last_words.collect(),
        }
    }
}

/// The lines from `first` on, and one that stands apart. With its gap, that one takes two lines.
fn stretch_and_line(first: usize, apart: Option<usize>) -> Vec<usize> {
    let stretch = first..first + LINES_OF_A_CAUSE - 2;
    stretch.chain(apart).collect()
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
