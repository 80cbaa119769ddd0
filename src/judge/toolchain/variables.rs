//! What the user's shell may tell a language, and what it may not.

use std::env;

/// These would reach a program in any language, or any tool.
const HIDDEN_FROM_ALL: &[&str] = &[
    // For messages, it would outrank the locale.
    "LANGUAGE",
    // These would put escape codes into messages.
    "CLICOLOR_FORCE",
    "FORCE_COLOR",
    // These change what the system's libraries do, such as what new memory holds.
    "GLIBC_TUNABLES",
    "GLIBCXX_*",
    "MALLOC_*",
    "MallocPreScribble",
    "MallocScribble",
    // With these, the tool that finds the line of a crash would ask a server, and wait for it.
    "DEBUGINFOD_*",
    "LLVM_SYMBOLIZER_OPTS",
];

/// In both lists, a `*` at the end stands for any ending.
pub struct Variables {
    /// They say where the tools, libraries and modules are, or hold flags that the manual names.
    /// They are never hidden.
    pub heeded: &'static [&'static str],
    /// The language's other variables, which are kept from a source and from its tools.
    pub hidden: &'static [&'static str],
}

impl Variables {
    /// The names of the hidden variables that are set.
    pub fn to_hide(&self) -> Vec<String> {
        let mut names = names_in_the_shell();
        names.retain(|name| self.hides(name));
        names
    }

    /// Each heeded variable that is set, as `NAME=value`.
    pub fn settings(&self) -> Vec<String> {
        let mut settings = Vec::new();
        for name in names_in_the_shell() {
            if is_listed(&name, self.heeded)
                && let Ok(value) = env::var(&name)
            {
                settings.push(format!("{name}={value}"));
            }
        }
        settings
    }

    /// A line to add to an error, as some tools start only with a variable that we hide. It is
    /// empty if none is hidden.
    pub fn hint_for_broken_tools(&self) -> String {
        let names = self.to_hide().join(", ");
        if names.is_empty() {
            return String::new();
        }
        format!(
            "\nThe tools did not get {names} from your shell. To keep every variable, build the \
             program yourself, and write `--` and the command that runs it."
        )
    }

    fn hides(&self, name: &str) -> bool {
        let is_hidden = is_listed(name, HIDDEN_FROM_ALL) || is_listed(name, self.hidden);
        is_hidden && !is_listed(name, self.heeded)
    }
}

fn names_in_the_shell() -> Vec<String> {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

fn is_listed(name: &str, list: &[&str]) -> bool {
    let name = if cfg!(windows) {
        &name.to_uppercase()
    } else {
        name
    };
    list.iter().any(|pattern| match pattern.strip_suffix('*') {
        Some(opening) => name.starts_with(opening),
        None => name == *pattern,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_hides_all_but_the_heeded_variables() {
        let variables = Variables {
            heeded: &["ABPATH", "AB_HOME_*"],
            hidden: &["AB*", "CD"],
        };
        for (name, is_hidden) in [
            ("ABC", true),
            ("CD", true),
            ("ABPATH", false),
            ("AB_HOME_X", false),
            ("MALLOC_PERTURB_", true),
            ("CDE", false),
            ("XAB", false),
            ("abc", cfg!(windows)),
            ("abPath", false),
        ] {
            assert_eq!(variables.hides(name), is_hidden, "{name}");
        }
    }
}
