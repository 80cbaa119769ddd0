//! Completion scripts: clap's, with repairs where our grammar is more than they expect.

use clap::CommandFactory;
use clap_complete::Shell;

use super::call::Call;

/// FILE and the verb share a place, and options may follow SOURCE.
const ZSH: &[(&str, &str)] = &[
    (
        "'::file -- The input to answer; - is standard input:_files' \\\n",
        "",
    ),
    ("$line[2]", "$line[1]"),
    (
        ":: :_laststone__subcmd__",
        ":: : _alternative files:file:_files verbs:verb:_laststone__subcmd__",
    ),
    ("'*::", "'*:"),
];

/// After a verb, a word that is no option is a file. Bash offers file names if the script offers
/// nothing, and unlike the script it knows folders and quotes spaces.
const BASH: &[(&str, &str)] = &[
    ("$(compgen -f \"${cur}\")", ""),
    (" || ${COMP_CWORD} -eq 3", ""),
    (
        "esac\n            COMPREPLY=( $(compgen -W \"${opts}\" -- \"${cur}\") )",
        "esac",
    ),
];

pub fn script(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Call::command(), "laststone", &mut script);
    let repairs = match shell {
        Shell::Zsh => ZSH,
        Shell::Bash => BASH,
        _ => &[],
    };
    let mut script = String::from_utf8_lossy(&script).into_owned();
    for (old, new) in repairs {
        script = script.replace(old, new);
    }
    script
}
