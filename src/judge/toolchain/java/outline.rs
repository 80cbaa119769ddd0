//! Finds the classes of a Java source, which may have any file name.

/// The names in a source that decide how it is compiled and started.
#[derive(Default)]
pub struct Outline<'a> {
    package: String,
    /// The user's name for the file, without its ending.
    file_stem: &'a str,
    /// The classes after which the file must be named: the public ones at the top level, or the one
    /// that JDK 25 puts around a source whose `main` has no class.
    public: Vec<&'a str>,
    /// The classes that could be started, such as `Outer$Inner`.
    with_main: Vec<MainClass>,
}

struct MainClass {
    entry: Entry,
    /// Empty for a `main` that stands outside any class.
    class: String,
}

/// A `main` method that can start a program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    /// `public static void main(String[] words)`, which every JDK takes.
    Classic,
    /// From JDK 25 on it need not be public or static, and may have no parameter.
    Recent,
}

/// The tokens of a declaration, up to its brace or its semicolon.
type Header<'t, 'a> = &'t [&'a str];

impl<'a> Outline<'a> {
    pub fn of(text: &'a str, file_stem: &'a str) -> Self {
        let tokens = tokens(text);
        let mut outline = Self {
            file_stem,
            ..Self::default()
        };
        let mut open_blocks = Vec::new();
        let mut header_start = 0;
        for (index, &token) in tokens.iter().enumerate() {
            let header = &tokens[header_start..index];
            match token {
                ";" => {
                    if let ["package", name @ ..] = header {
                        outline.package = name.concat() + ".";
                    }
                }
                "{" => {
                    outline.note_block(header, &open_blocks);
                    open_blocks.push(header);
                }
                "}" => {
                    open_blocks.pop();
                }
                _ => continue,
            }
            header_start = index + 1;
        }
        if outline.with_main.iter().any(|main| main.class.is_empty()) {
            // Its other classes are only members of that one.
            outline.with_main.clear();
            outline.public = vec!["Main"];
        }
        outline
    }

    /// `around` are the blocks that hold this one, from the outermost in.
    fn note_block(&mut self, header: Header<'_, 'a>, around: &[Header]) {
        if around.is_empty() && header.contains(&"public") {
            self.public.extend(class_in(header));
        }
        let parent = around.last();
        let is_in_an_interface = parent.is_some_and(|parent| parent.contains(&"interface"));
        let classes: Option<Vec<_>> = around.iter().map(|block| class_in(block)).collect();
        if let Some(entry) = entry_in(header, is_in_an_interface)
            && let Some(classes) = classes
        {
            let class = classes.join("$");
            self.with_main.push(MainClass { entry, class });
        }
    }

    /// The class after which our copy is named. If several are public, javac tells the others to
    /// move out. So the one that is named like the user's file stays, or else the one with `main`.
    pub fn namesake(&self) -> Option<&'a str> {
        let rank = |&class: &&str| (class != self.file_stem, !self.has_main_within(class));
        self.public.iter().copied().min_by_key(rank)
    }

    fn has_main_within(&self, outer: &str) -> bool {
        let is_within = |main: &MainClass| main.class.split('$').next() == Some(outer);
        self.with_main.iter().any(is_within)
    }

    /// Among several classes with a `main`, the public one is chosen, then the `Main` that judges
    /// start, then the one that is named like the file, and then the first.
    pub fn main_class(&self) -> String {
        let preferred = [self.namesake(), Some("Main"), Some(self.file_stem)];
        let rank = |main: &&MainClass| {
            let is_another = |name| name != Some(main.class.as_str());
            (main.entry, preferred.map(is_another))
        };
        let class = match self.with_main.iter().min_by_key(rank) {
            Some(best) => &best.class,
            None => self.namesake().unwrap_or("Main"),
        };
        format!("{}{class}", self.package)
    }
}

fn entry_in(header: Header, is_in_an_interface: bool) -> Option<Entry> {
    let mut threes = header.windows(3);
    let start = threes.position(|three| three == ["void", "main", "("])?;
    let modifiers = &header[..start];
    if modifiers.contains(&"private") {
        return None;
    }
    let rest = header[start + 3..].concat();
    let parameters = rest.split(')').next()?;
    let is_array = parameters.matches("[]").count() + parameters.matches("...").count() == 1;
    let has_words = is_array && header.contains(&"String") && !parameters.contains([',', '<']);
    let is_public = is_in_an_interface || modifiers.contains(&"public");
    if has_words && is_public && modifiers.contains(&"static") {
        Some(Entry::Classic)
    } else if has_words || parameters.is_empty() {
        Some(Entry::Recent)
    } else {
        None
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
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        if let Some(after) = after_a_comment_or_literal(rest) {
            rest = after.trim_start();
            continue;
        }
        let name_length = rest.len() - rest.trim_start_matches(is_in_name).len();
        let (token, after) = rest.split_at(name_length.max(first.len_utf8()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// None if the text opens with neither.
fn after_a_comment_or_literal(text: &str) -> Option<&str> {
    const ENDS: [(&str, &str); 5] = [
        ("//", "\n"),
        ("/*", "*/"),
        (r#"""""#, r#"""""#),
        ("\"", "\""),
        ("'", "'"),
    ];
    let (opening, closing) = ENDS.iter().find(|(opening, _)| text.starts_with(opening))?;
    let has_escapes = !opening.starts_with('/');
    let mut inside = text[opening.len()..].chars();
    while !inside.as_str().starts_with(closing)
        && let Some(character) = inside.next()
    {
        if has_escapes && character == '\\' {
            inside.next();
        }
    }
    Some(inside.as_str().strip_prefix(closing).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> (Option<&str>, String) {
        let outline = Outline::of(text, "File");
        (outline.namesake(), outline.main_class())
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
    }

    #[test]
    fn of_two_public_classes_the_helper_is_left_to_be_blamed_unless_the_file_has_its_name() {
        let main = "public static void main(String[] a) {}";
        for body in [main, &format!("static class B {{ {main} }}")] {
            let solution = format!("public class A {{ {body} }}");
            for (helper, namesake) in [("Input", "A"), ("File", "File")] {
                let helper = format!("public class {helper} {{}}");
                for text in [solution.clone() + &helper, helper + &solution] {
                    assert_eq!(names(&text).0, Some(namesake), "{text}");
                }
            }
        }
    }

    #[test]
    fn a_main_with_no_class_takes_its_name_from_the_file() {
        let member = "public class Io { public static void main(String[] a) {} }";
        for text in ["void main() {}", &format!("void main() {{}} {member}")] {
            assert_eq!(names(text), (Some("Main"), "Main".into()));
        }
    }
}
