//! Reads what a checked build said as it died.

use std::fmt;
use std::path::{MAIN_SEPARATOR, Path};

use super::system::Exit;
use crate::text::escape;

/// AddressSanitizer's reports that open so tell of a lack of room, or of a deliberate abort.
const NO_FINDINGS: [&str; 7] = [
    "stack-overflow",
    "out of memory",
    "allocator",
    "requested",
    "calloc",
    "failed",
    "ABRT",
];

/// Undefined behaviour.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    kind: String,
    /// `file:line`, of the innermost call in the user's own code.
    place: Option<String>,
}

impl Finding {
    pub fn read(errors: &str, exit: Exit, source: &Path) -> Option<Self> {
        let lines: Vec<_> = errors.lines().collect();
        // A finding ends the program, so it follows whatever the program printed itself.
        let mut from_last = lines.iter().enumerate().rev();
        let Some((start, kind)) = from_last.find_map(|(index, line)| Some((index, kind(line)?)))
        else {
            return exit.is_trap().then(|| Self {
                kind: "an overflow, an index out of bounds or the like was trapped".into(),
                place: None,
            });
        };
        let folder = source.parent()?.to_string_lossy();
        let folder = format!(
            "{}{MAIN_SEPARATOR}",
            folder.trim_end_matches(MAIN_SEPARATOR)
        );
        Some(Self {
            kind: escape(kind.as_bytes(), 160),
            place: lines[start..].iter().find_map(|line| place(line, &folder)),
        })
    }
}

fn kind(line: &str) -> Option<String> {
    if let Some((_, report)) = line.split_once("ERROR: AddressSanitizer: ") {
        let is_finding = !NO_FINDINGS.iter().any(|words| report.starts_with(words));
        let kind = report.split([':', '(']).next()?.split(" on ").next()?;
        return is_finding.then(|| kind.trim().into());
    }
    if let Some((_, kind)) = line.split_once(": runtime error: ") {
        return Some(kind.into());
    }
    // The program's own `assert` opens its condition with a backquote.
    let condition = line
        .split_once(": Assertion '")?
        .1
        .split_once("' failed")?
        .0;
    let fault = if line.contains("operator[]") {
        "index out of range"
    } else {
        "misuse of the standard library"
    };
    Some(format!("{fault} (assertion '{condition}' failed)"))
}

fn place(line: &str, folder: &str) -> Option<String> {
    let (file, rest) = line.split_once(folder)?.1.split_once(':')?;
    let number = rest.split(':').next()?.trim_end().parse::<u32>().ok()?;
    (!file.contains(MAIN_SEPARATOR)).then(|| format!("{file}:{number}"))
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.kind),
            None => f.write_str(&self.kind),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(errors: &str) -> Option<String> {
        let native = |text: &str| text.replace('/', std::path::MAIN_SEPARATOR_STR);
        let source = native("/my 题/b.cpp");
        Finding::read(&native(errors), Exit(1), Path::new(&source)).map(|found| found.to_string())
    }

    #[test]
    fn the_place_is_the_innermost_call_in_the_users_code() {
        let errors = "/my 题/b.cpp:2: debugging
            ==7==ERROR: AddressSanitizer: global-buffer-overflow on address 0x1
            #0 0x7f in scanf_common ../../src/interceptors.inc:342
            #1 0x55 in read() /my 题/io.h:9:3
            #2 0x55 in main /my 题/b.cpp:30";
        assert_eq!(read(errors).unwrap(), "io.h:9: global-buffer-overflow");
        assert_eq!(
            read("/my 题/b.cpp:4:9: runtime error: division by zero").unwrap(),
            "b.cpp:4: division by zero"
        );
    }

    #[test]
    fn an_abort_is_a_finding_only_if_the_library_asked_for_it() {
        let abort = "==7==ERROR: AddressSanitizer: ABRT on unknown address\n#5 main /my 题/b.cpp:3";
        let library = "/usr/vector.h:1: T& operator[](size_t): Assertion 'n < size()' failed.";
        assert_eq!(
            read(&format!("{library}\n{abort}")).unwrap(),
            "b.cpp:3: index out of range (assertion 'n < size()' failed)"
        );
        let own = "b: /my 题/b.cpp:3: int main(): Assertion `n < 5' failed.";
        assert_eq!(read(&format!("{own}\n{abort}")), None);
    }

    #[test]
    fn a_lack_of_room_is_no_finding() {
        for report in [
            "stack-overflow on address 0x7f",
            "allocator is out of memory",
            "requested allocation size 0xffff exceeds maximum",
        ] {
            let errors = format!("==7==ERROR: AddressSanitizer: {report}");
            assert_eq!(read(&errors), None);
        }
    }
}
