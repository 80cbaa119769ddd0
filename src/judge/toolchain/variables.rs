//! What the user's shell may tell a language, and what it may not.

use std::env;

pub struct Variables {
    /// They say where the tools, libraries and modules are, or hold flags that the manual names.
    pub heeded: &'static [&'static str],
    /// The language's other variables, which are kept from a source and from its tools. A `*` at
    /// the end stands for any ending, but never for that of a heeded variable.
    pub hidden: &'static [&'static str],
}

impl Variables {
    /// The names of the hidden variables that are set.
    pub fn to_hide(&self) -> Vec<String> {
        let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let mut hidden: Vec<_> = names.filter(|name| self.hides(name)).collect();
        hidden.sort();
        hidden
    }

    fn hides(&self, name: &str) -> bool {
        let name = if cfg!(windows) {
            &name.to_uppercase()
        } else {
            name
        };
        let fits = |pattern: &&str| match pattern.strip_suffix('*') {
            Some(opening) => name.starts_with(opening),
            None => name == *pattern,
        };
        self.hidden.iter().any(fits) && !self.heeded.contains(&name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_hides_all_but_the_heeded_variables() {
        let variables = Variables {
            heeded: &["ABPATH"],
            hidden: &["AB*", "CD"],
        };
        for (name, is_hidden) in [
            ("ABC", true),
            ("CD", true),
            ("ABPATH", false),
            ("CDE", false),
            ("XAB", false),
            ("abc", cfg!(windows)),
            ("abPath", false),
        ] {
            assert_eq!(variables.hides(name), is_hidden, "{name}");
        }
    }
}
