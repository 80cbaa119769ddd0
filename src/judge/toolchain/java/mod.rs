//! Java.

mod outline;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use self::outline::Outline;
use super::language::{BuildSpec, Executable, Language, ON_A_JUDGE, Standard, VirtualMachine};
use super::refusal::Misfit;
use super::source::BYTE_ORDER_MARK;
use super::tools::{self, words};
use super::variables::Variables;
use crate::judge::program::Alias;
use crate::judge::system::{copy_line, executable_name, folder_line, in_sequence, locate};

pub const JAVA: Language = Language {
    extensions: &["java"],
    known_program: "class Main { public static void main(String[] a) { System.out.println(2); } }",
    catch_all_header: None,
    // ISO-8859-1 takes any byte, so a comment in GBK or CP1251 does no harm there.
    standards: &[
        Standard::new("Java", &["-encoding UTF-8"]),
        Standard::new("Java", &["-encoding ISO-8859-1"]),
    ],
    wrong_standard: Some("unmappable character"),
    checks: &[],
    virtual_machine: Some(VirtualMachine {
        out_of_heap: "java.lang.OutOfMemoryError",
    }),
    variables: Variables {
        heeded: &["CLASSPATH"],
        hidden: &["_JAVA_*", "JAVA_COMPILER", "JAVA_TOOL_OPTIONS", "JDK_JAVA*"],
    },
    misfit,
    compile,
};

/// The most that the virtual machine accepts.
const MAX_STACK_MEBIBYTES: u64 = 1024;

/// For the compiler and for the program.
const MACHINE_FLAGS: [&str; 5] = [
    // A killed virtual machine would leave a file in /tmp.
    "-XX:-UsePerfData",
    // Messages are in English and in UTF-8 in any locale, with an old JDK or a new one.
    "-Duser.language=en",
    "-Dfile.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

fn misfit(spec: &BuildSpec) -> Option<Misfit> {
    let has_a_mark = spec.source.bytes.starts_with(BYTE_ORDER_MARK);
    has_a_mark.then_some(Misfit::ByteOrderMark)
}

fn compile(spec: &BuildSpec) -> Result<Executable> {
    let build = JavaBuild::new(spec)?;
    let to_paste = build.to_paste()?;
    let original = &spec.source.as_typed;

    // javac wants a public class in a file of its name, so we compile a copy.
    let copy = spec.write(&build.file_name, &spec.source.bytes)?;
    let mut javac = vec![build.javac.clone().into()];
    javac.extend(MACHINE_FLAGS.map(|flag| format!("-J{flag}").into()));
    // The compiler ends too soon to gain from optimising itself.
    javac.extend(words(&["-J-XX:TieredStopAtLevel=1 -nowarn"]));
    javac.extend(build.to_compile(&copy, spec.folder)?);
    // In the user's folder it would leave a log if it crashed.
    let mut compiler = spec.tool(javac);
    compiler.alias = Some(Alias::of_paths(&copy, original));
    spec.run_compiler(&compiler, "", &to_paste)?;

    let mut java = vec![build.java.clone().into()];
    java.extend(words(&MACHINE_FLAGS));
    java.extend(build.to_start(spec.folder)?);
    let mut built = spec.executable(java, to_paste);
    // A trace names a file as in `(Main.java:7)`.
    built.program.alias = Some(Alias {
        ours: format!("({}:", build.file_name),
        users: format!("({}:", original.display()),
    });
    Ok(built)
}

/// What our own commands have in common with those that the user may paste.
struct JavaBuild<'a> {
    spec: &'a BuildSpec<'a>,
    javac: PathBuf,
    java: PathBuf,
    main_class: String,
    needs_its_file_name: bool,
    /// A name that javac accepts for the source.
    file_name: String,
}

impl<'a> JavaBuild<'a> {
    fn new(spec: &'a BuildSpec) -> Result<Self> {
        let javac = tools::find(&["javac"], "install a JDK")?;
        let text = spec.source.text();
        let stem = spec.source.as_typed.file_stem().unwrap_or_default();
        let stem = stem.to_string_lossy();
        let outline = Outline::of(&text, &stem);
        let namesake = outline.namesake();
        Ok(Self {
            spec,
            java: java_of(&javac)?,
            javac,
            main_class: outline.main_class(),
            needs_its_file_name: namesake.is_some(),
            file_name: format!("{}.java", namesake.unwrap_or("Main")),
        })
    }

    fn to_paste(&self) -> Result<String> {
        let mut file = self.spec.source.as_typed.clone();
        // In a folder of its own, nothing can overwrite another solution.
        let stem = file.file_stem().unwrap_or_default().display();
        let classes = Path::new(".").join(format!("{stem}.build"));
        let mut commands = vec![folder_line(&classes)];

        if !self.accepts_the_name(&file) {
            let copy = classes.join(&self.file_name);
            commands.push(copy_line(&file, &copy));
            file = copy;
        }
        let mut javac = vec!["javac".into()];
        javac.extend(self.to_compile(&file, &classes)?);
        commands.push(self.spec.line_to_paste(&[], &javac));

        let mut java = vec![as_typed(&self.java).into()];
        java.extend(self.to_start(&classes)?);
        commands.push(self.spec.line_to_paste(ON_A_JUDGE, &java));
        Ok(in_sequence(&commands))
    }

    fn accepts_the_name(&self, file: &Path) -> bool {
        if self.needs_its_file_name {
            file.ends_with(&self.file_name)
        } else {
            file.extension() == Some("java".as_ref())
        }
    }

    /// The arguments of `javac`.
    fn to_compile(&self, file: &Path, classes: &Path) -> Result<Vec<OsString>> {
        let mut arguments = class_path(classes)?;
        arguments.extend(words(self.spec.standard.flags));
        arguments.extend(["-d".into(), classes.into(), file.into()]);
        Ok(arguments)
    }

    /// The arguments of `java` that a verdict depends on.
    fn to_start(&self, classes: &Path) -> Result<Vec<OsString>> {
        let heap = self.spec.memory.in_mebibytes();
        let flags = [
            &format!("-Xss{}m", heap.min(MAX_STACK_MEBIBYTES)),
            &format!("-Xmx{heap}m"),
            // This collector needs the least memory and CPU time.
            "-XX:+UseSerialGC",
            // One array may then take five sixths of the heap, and not just two thirds.
            "-XX:NewRatio=5",
            // Otherwise a full stack is searched for a frame that may use these pages, which takes
            // hundreds of mebibytes before the error is thrown. JDK 8 lacks the flag.
            "-XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0",
            "-DONLINE_JUDGE=true",
        ];
        let mut arguments: Vec<_> = words(&flags).collect();
        arguments.extend(class_path(classes)?);
        arguments.push(self.main_class.clone().into());
        Ok(arguments)
    }
}

/// A judge has the one file, so the classes beside it are not on the class path.
fn class_path(classes: &Path) -> Result<Vec<OsString>> {
    let path = tools::search_path(classes, "CLASSPATH")?;
    Ok(vec!["-cp".into(), path])
}

/// The `java` on the PATH may be older than the compiler. So may the one beside it, if the compiler
/// is a link into another JDK.
fn java_of(javac: &Path) -> Result<PathBuf> {
    for compiler in [&dunce::canonicalize(javac)?, javac] {
        let sibling = compiler.with_file_name(executable_name("java"));
        if sibling.is_file() {
            return Ok(sibling);
        }
    }
    tools::find(&["java"], "install a JDK")
}

/// Plain `java`, if that name leads to the same program.
fn as_typed(java: &Path) -> &Path {
    let is_the_same = |usual| same_file::is_same_file(usual, java).unwrap_or(false);
    if locate("java").is_some_and(is_the_same) {
        Path::new("java")
    } else {
        java
    }
}
