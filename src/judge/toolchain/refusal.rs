//! A compiler's refusal of a source.

use derive_more::Display;

#[derive(Debug, Display)]
#[display("compile error")]
pub struct CompileError {
    pub command: String,
    pub message: String,
    pub misfit: Option<Misfit>,
    /// Whether the compiler passed a limit, so that a second try would only double the wait.
    pub was_stopped: bool,
}

/// A cause that lies in how the source was saved.
#[derive(Debug, Display)]
pub enum Misfit {
    #[display("The source is saved as UTF-16, which compilers do not read. Save it as UTF-8.")]
    Utf16,
    #[display("javac refuses a byte-order mark. Save the source as UTF-8 without one.")]
    ByteOrderMark,
    #[display("Python refuses the encoding: line {line} is not UTF-8. Save the source as UTF-8.")]
    NotUtf8 { line: usize },
    #[display("The source compiles as C++, but a file that ends in .c is built as C.")]
    Cpp,
}

impl Misfit {
    /// Whether the compiler could not even read the text, so that its messages are of no help.
    pub fn garbles_the_text(&self) -> bool {
        !matches!(self, Self::Cpp)
    }
}
