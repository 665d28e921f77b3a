//! What the user asked Terraform to do, read from the command line of the process that started this one.
//!
//! The plugin protocol doesn't say. `terraform destroy` plans every object as if it were to stay before it plans
//! to delete it, and the read of `terraform import` is the same call as the read that precedes a plan.

use std::sync::LazyLock;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

#[derive(Debug, Default, PartialEq)]
pub struct Command {
    pub purpose: Purpose,
    /// Whether it is `apply`, which may have made its plan in an earlier process.
    pub applies: bool,
    /// The addresses given to `-replace`.
    replaced: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    /// Each object that is read is then compared with its configuration.
    Plan,
    Destroy,
    /// Anything else, such as `import` or `-refresh-only`, and a command line that can't be read.
    #[default]
    Other,
}

impl Command {
    /// Looked up on first use, which most runs never come to.
    pub fn current() -> &'static Self {
        static CURRENT: LazyLock<Command> = LazyLock::new(|| {
            Command::parse(&parent_arguments().unwrap_or_default(), |name| std::env::var(name).ok())
        });
        &CURRENT
    }

    /// How many resources of this type `-replace` names.
    pub fn replacements_of(&self, type_name: &str) -> usize {
        self.replaced.iter().filter(|address| address.split('.').any(|step| step == type_name)).count()
    }

    fn parse(arguments: &[String], variable: impl Fn(&str) -> Option<String>) -> Self {
        // Only options such as `-chdir=DIR` stand between the program and its command.
        let mut words = arguments.iter().skip(1).map(String::as_str).skip_while(|word| word.starts_with('-'));
        let Some(name @ ("plan" | "apply" | "destroy")) = words.next() else { return Self::default() };
        let added =
            ["TF_CLI_ARGS", &format!("TF_CLI_ARGS_{name}")].map(|name| variable(name).unwrap_or_default());
        let added =
            added.iter().flat_map(|text| text.split_whitespace()).map(|word| word.trim_matches(['"', '\'']));
        let mut words = added.chain(words);

        let mut command = Self {
            purpose: if name == "destroy" { Purpose::Destroy } else { Purpose::Plan },
            applies: name == "apply",
            replaced: Vec::new(),
        };
        while let Some(word) = words.next() {
            let Some(option) = word.strip_prefix("--").or(word.strip_prefix('-')) else { continue };
            let (option, value) =
                option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
            let is_on = !matches!(value, Some("false" | "FALSE" | "False" | "f" | "F" | "0"));
            match option {
                "destroy" if is_on => command.purpose = Purpose::Destroy,
                "refresh-only" if is_on => command.purpose = Purpose::Other,
                "replace" => command.replaced.extend(value.or_else(|| words.next()).map(str::to_owned)),
                _ => {}
            }
        }
        command
    }
}

fn parent_arguments() -> Option<Vec<String>> {
    let mut system = System::new();
    let mut look_up = |id: Pid| {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cmd(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
        system.process(id).map(|process| (process.parent(), process.cmd().to_vec()))
    };
    let (parent, _) = look_up(Pid::from_u32(std::process::id()))?;
    let (_, arguments) = look_up(parent?)?;
    Some(arguments.iter().map(|argument| argument.to_string_lossy().into_owned()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str, apply_variable: &str) -> Command {
        let arguments: Vec<_> = line.split(' ').map(str::to_owned).collect();
        Command::parse(&arguments, |name| (name == "TF_CLI_ARGS_apply").then(|| apply_variable.to_owned()))
    }

    #[test]
    fn the_purpose_comes_from_the_command_its_options_and_the_environment() {
        for (line, variable, purpose) in [
            ("terraform -chdir=destroy plan -out=destroy", "", Purpose::Plan),
            ("tofu apply -destroy=false", "", Purpose::Plan),
            ("tofu apply --destroy", "", Purpose::Destroy),
            ("terraform destroy -auto-approve", "", Purpose::Destroy),
            ("terraform apply", "-no-color '-refresh-only'", Purpose::Other),
            ("terraform plan", "-refresh-only", Purpose::Plan),
            ("terraform import acme_gear.plan apply", "", Purpose::Other),
            ("wrapper", "", Purpose::Other),
        ] {
            assert_eq!(parse(line, variable).purpose, purpose, "{line}");
        }
    }

    #[test]
    fn a_replacement_is_known_by_its_type() {
        let command = parse("terraform plan -replace module.a.acme_gear.b[0] -replace=acme_hub.c", "");
        let replaced = ["acme_gear", "acme_hub", "acme"].map(|name| command.replacements_of(name));
        assert_eq!(replaced, [1, 1, 0]);
    }
}
