//! Reads what a checked build said as it died.

use std::path::{MAIN_SEPARATOR, Path};

use crate::text::escape;

/// These replace the user's own sanitizer options, which might count leaks or send the report
/// elsewhere.
pub const SANITIZER_OPTIONS: [(&str, &str); 3] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:disable_coredump=0:\
         allocator_may_return_null=1:allow_addr2line=1:verify_asan_link_order=0:color=never:\
         abort_on_error=0",
    ),
    ("LSAN_OPTIONS", "detect_leaks=0"),
    (
        "UBSAN_OPTIONS",
        "print_stacktrace=1:disable_coredump=0:color=never",
    ),
];

/// A report with one of these tells of too little stack or memory, which is no fault.
const LACK_OF_ROOM: [&str; 7] = [
    "Sanitizer: stack-overflow",
    "Sanitizer: out of memory",
    "Sanitizer: allocator",
    "Sanitizer: requested",
    "Sanitizer: calloc",
    "Sanitizer failed to allocate",
    "std::bad_alloc",
];

pub enum Crash {
    /// The stack or the memory ran out.
    OutOfRoom,
    Reported(Diagnosis),
}

/// What a report of the checked build says.
#[derive(Clone, Default)]
pub struct Diagnosis {
    /// Only undefined behaviour has a kind. A failed `assert` of the program's own has none.
    pub kind: Option<String>,
    /// `file:line`, of the innermost call in the user's own code.
    pub place: Option<String>,
}

impl Crash {
    /// None if standard error holds no report.
    pub fn read(errors: &str, source: &Path) -> Option<Self> {
        if LACK_OF_ROOM.iter().any(|words| errors.contains(words)) {
            return Some(Self::OutOfRoom);
        }
        let lines: Vec<_> = errors.lines().collect();
        // A report ends the program, so it follows whatever the program printed itself.
        let is_opening = |line: &&str| line.contains("Sanitizer:DEADLYSIGNAL");
        let with_kind = lines.iter().rposition(|line| kind(line).is_some());
        let start = with_kind.or_else(|| lines.iter().rposition(is_opening))?;
        Some(Self::Reported(Diagnosis {
            kind: with_kind.and_then(|start| kind(lines[start])),
            place: lines[start..].iter().find_map(|line| place(line, source)),
        }))
    }
}

impl Diagnosis {
    /// `file:line: kind`, with `unread` in place of a kind that is missing.
    pub fn show(&self, unread: &str) -> String {
        let kind = self.kind.as_deref().unwrap_or(unread);
        let kind = escape(kind.as_bytes(), 160);
        match &self.place {
            Some(place) => format!("{place}: {kind}"),
            None => kind,
        }
    }
}

fn kind(line: &str) -> Option<String> {
    if let Some((_, report)) = line.split_once("ERROR: AddressSanitizer: ") {
        let kind = report.split([':', '(']).next()?.split(" on ").next()?;
        // The program may have asked for one of these signals itself.
        if ["ABRT", "ILL", "TRAP"].contains(&kind) {
            return None;
        }
        return Some(kind.trim().into());
    }
    if let Some((_, kind)) = line.split_once(": runtime error: ") {
        return Some(kind.into());
    }
    if line.contains("::__replacement_assert") {
        // Up to GCC 11 the assertion's text is lost, and only this call in the trace is left.
        return Some("index out of range, or another misuse of the standard library".into());
    }
    // The program's own `assert` has other words than these libraries.
    let of_libstdcxx = between(line, ": Assertion '", "' failed");
    let of_libcxx = between(line, " assertion ", " failed: ");
    let condition = of_libstdcxx.or(of_libcxx)?;
    let fault = if line.contains("operator[]") || line.contains("index out of bounds") {
        "index out of range"
    } else {
        "misuse of the standard library"
    };
    Some(format!("{fault} (assertion '{condition}' failed)"))
}

fn between<'a>(line: &'a str, start: &str, end: &str) -> Option<&'a str> {
    let (inside, _) = after(line, start)?.split_once(end)?;
    Some(inside)
}

fn after<'a>(line: &'a str, start: &str) -> Option<&'a str> {
    let (_, rest) = line.split_once(start)?;
    Some(rest)
}

/// Finds a file of the source's folder, or the source's bare name, which is all that macOS gives.
fn place(line: &str, source: &Path) -> Option<String> {
    let name = source.file_name()?.to_str()?;
    let folder = source.parent()?.to_str()?.trim_end_matches(MAIN_SEPARATOR);
    let (file, rest) = match after(line, &format!("{folder}{MAIN_SEPARATOR}")) {
        Some(in_the_folder) => in_the_folder.split_once(':')?,
        None => {
            let after_a_space = after(line, &format!(" {name}:"));
            let after_a_bracket = after(line, &format!("({name}:"));
            (name, after_a_space.or(after_a_bracket)?)
        }
    };
    if file.contains(MAIN_SEPARATOR) {
        return None;
    }
    let number: u32 = rest.split([':', ')', ' ']).next()?.parse().ok()?;
    Some(format!("{file}:{number}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(errors: &str) -> Option<String> {
        let native = |text: &str| text.replace('/', std::path::MAIN_SEPARATOR_STR);
        match Crash::read(&native(errors), native("/my 题/b.cpp").as_ref())? {
            Crash::OutOfRoom => Some("out of room".into()),
            Crash::Reported(diagnosis) => Some(diagnosis.show("no kind")),
        }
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
    fn a_trace_may_give_bare_file_names() {
        let opening =
            "==7==ERROR: AddressSanitizer: SEGV on 0x1\n#0 in f vector:9\n#1 in g lib.cpp:5";
        for frame in ["#2 0x55 in main b.cpp:17", "#2 0x55 in main (b.cpp:17)"] {
            assert_eq!(
                read(&format!("{opening}\n{frame}")).unwrap(),
                "b.cpp:17: SEGV"
            );
        }
    }

    #[test]
    fn an_abort_has_a_kind_only_if_the_library_asked_for_it() {
        let abort = "AddressSanitizer:DEADLYSIGNAL
            ==7==ERROR: AddressSanitizer: ABRT on unknown address\n#5 main /my 题/b.cpp:3";
        for library in [
            "/usr/vector.h:1: T& operator[](size_t): Assertion 'n < size()' failed.",
            "/v1/vector:1436: assertion n < size() failed: vector[] index out of bounds",
            "/v1/vector:9: libc++ Hardening assertion n < size() failed: index out of bounds",
        ] {
            assert_eq!(
                read(&format!("{library}\n{abort}")).unwrap(),
                "b.cpp:3: index out of range (assertion 'n < size()' failed)"
            );
        }
        let own = "b: /my 题/b.cpp:3: int main(): Assertion `n < 5' failed.";
        assert_eq!(
            read(&format!("{own}\n{abort}")).unwrap(),
            "b.cpp:3: no kind"
        );
    }

    #[test]
    fn a_lack_of_room_is_no_fault() {
        for report in [
            "stack-overflow on address 0x7f",
            "allocator is out of memory",
            "requested allocation size 0xffff exceeds maximum",
        ] {
            let errors = format!("==7==ERROR: AddressSanitizer: {report}");
            assert_eq!(read(&errors).unwrap(), "out of room");
        }
    }
}
