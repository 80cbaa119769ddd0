//! Finds the classes of a Java source, which may have any file name.

/// The names in a source that decide how it is compiled and started.
#[derive(Default)]
pub struct Outline<'a> {
    package: String,
    /// The public class at the top level.
    pub public: Option<&'a str>,
    /// The classes that could be started, such as `Outer$Inner`.
    with_main: Vec<(Entry, String)>,
}

/// A `main` method that can start a program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    /// `public static void main(String[] words)`, which every JDK takes.
    Classic,
    /// From JDK 25 on it need not be public or static, and may have no parameter.
    Recent,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut outline, tokens) = (Self::default(), tokens(text));
        // For each open brace, the words before it.
        let mut open: Vec<&[&str]> = Vec::new();
        let mut header_start = 0;
        for (index, &token) in tokens.iter().enumerate() {
            let header = &tokens[header_start..index];
            match (token, header) {
                (";", ["package", name @ ..]) => outline.package = name.concat() + ".",
                ("{", _) => {
                    if open.is_empty() && header.contains(&"public") {
                        outline.public = class_in(header).or(outline.public);
                    }
                    let is_in_an_interface =
                        open.last().is_some_and(|it| it.contains(&"interface"));
                    let classes: Option<Vec<_>> = open.iter().map(|it| class_in(it)).collect();
                    let class = classes.map(|names| names.join("$"));
                    (outline.with_main).extend(entry_in(header, is_in_an_interface).zip(class));
                    open.push(header);
                }
                ("}", _) => _ = open.pop(),
                (";", _) => {}
                _ => continue,
            }
            header_start = index + 1;
        }
        outline
    }

    /// Among several classes with a `main`, the public one is chosen, then the `Main` that judges
    /// start, then the one that is named like the file, and then the first.
    pub fn main_class(&self, file_stem: &str) -> String {
        let mains = self
            .with_main
            .iter()
            .map(|(entry, class)| (entry, &**class));
        let preferred = [self.public, Some("Main"), Some(file_stem)];
        let best =
            mains.min_by_key(|&(entry, class)| (entry, preferred.map(|it| it != Some(class))));
        let class = best
            .map(|it| it.1)
            .filter(|it| !it.is_empty())
            .or(self.public);
        format!("{}{}", self.package, class.unwrap_or("Main"))
    }
}

fn entry_in(header: &[&str], is_in_an_interface: bool) -> Option<Entry> {
    let name = header
        .windows(3)
        .position(|it| it == ["void", "main", "("])?;
    let (modifiers, parameters) = (&header[..name], header[name + 3..].concat());
    let parameters = parameters.split(')').next()?;
    let is_array = parameters.matches("[]").count() + parameters.matches("...").count() == 1;
    let has_words = is_array && header.contains(&"String") && !parameters.contains([',', '<']);
    let is_public = is_in_an_interface || modifiers.contains(&"public");
    match has_words && is_public && modifiers.contains(&"static") {
        _ if modifiers.contains(&"private") => None,
        true => Some(Entry::Classic),
        false => (has_words || parameters.is_empty()).then_some(Entry::Recent),
    }
}

/// The class that a header declares. `X.class` in an annotation is no declaration.
fn class_in<'a>(header: &[&'a str]) -> Option<&'a str> {
    let declares = |pair: &&[&str]| {
        matches!(pair[0], "class" | "interface" | "enum" | "record")
            && pair[1].starts_with(is_in_name)
    };
    header.windows(2).find(declares).map(|pair| pair[1])
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// The names and the punctuation, without comments and literals.
fn tokens(text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] = [
        ("//", "\n"),
        ("/*", "*/"),
        (r#"""""#, r#"""""#),
        ("\"", "\""),
        ("'", "'"),
    ];
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        if let Some((opening, closing)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[opening.len()..].chars();
            while !inside.as_str().starts_with(closing)
                && let Some(character) = inside.next()
            {
                if character == '\\' && first != '/' {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(closing).unwrap_or_default();
        } else {
            let name = rest.len() - rest.trim_start_matches(is_in_name).len();
            let token;
            (token, rest) = rest.split_at(name.max(first.len_utf8()));
            tokens.push(token);
        }
        rest = rest.trim_start();
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> (Option<&str>, String) {
        let outline = Outline::of(text);
        (outline.public, outline.main_class("File"))
    }

    #[test]
    fn comments_and_literals_declare_nothing() {
        let text = r#"// public class A {
            /* package x; */ package cf . r1;
            class B { char c = '{'; String s = "\" public class C {"; }
            public final class 解 { public static void main(String[] a) {} }"#;
        assert_eq!(names(text), (Some("解"), "cf.r1.解".into()));
    }

    #[test]
    fn a_main_that_is_no_entry_point_does_not_count() {
        for entry in ["String[] a", "final String... a", "java.lang.String a[]"] {
            for other in [
                "void main() {}",
                "static void main(String[] a) {}",
                "public void main(String[] a) {}",
                "public static void main(int[] a) {}",
                "public static void main(String a) {}",
                "public static void main(String[][] a) {}",
                "public static void main(String[] a, int b) {}",
                "Object it = new Object() { public static void main(String[] a) {} };",
            ] {
                let start = format!("class B {{ public static void main({entry}) {{}} }}");
                let text = format!("public class Main {{ {other} }} {start}");
                assert_eq!(names(&text).1, "B", "{text}");
            }
        }
        let text = "class Main { void main() {} } interface I { static void main(String[] a) {} }";
        assert_eq!(names(text).1, "I");
    }

    #[test]
    fn main_is_found_in_any_class() {
        let main = "static void main(String[] a) {}";
        let nested = format!("public class A {{ public static class B {{ {main} }} }}");
        assert_eq!(names(&nested), (Some("A"), "A$B".into()));
        let several = format!("class Io {{ {main} }} class Main {{ {main} }}");
        assert_eq!(names(&several), (None, "Main".into()));
        let helper_first = format!("class Io {{ {main} }} class File {{ {main} }}");
        assert_eq!(names(&helper_first), (None, "File".into()));
        let unnamed = "void main() {}";
        assert_eq!(names(unnamed), (None, "Main".into()));
    }
}
