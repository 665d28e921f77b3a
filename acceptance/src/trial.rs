//! One type's example, step by step. Whatever happens to a step, the last one destroys what the others made.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value as Json;
use tfsmith_model::{Attribute, Resource, Value};
use tfsmith_terraform::{Action, Run, State, Workdir};

use crate::case::{Subject, change_file};
use crate::change::{self, Candidate};
use crate::configuration::Configuration;
use crate::report::{Leftovers, Outcome, Row, Step};
use crate::{Case, Names, Suite};

const PLAN_FILE: &str = "plan.tfplan";
/// Steps that edit state work on a copy, so that the real one always holds what has to be destroyed.
const STATE_COPY: &str = "copy.tfstate";
const ON_COPY: &str = "-state=copy.tfstate";

pub fn run(suite: &Suite, case: &Case, names: &Names) -> Row {
    let (start, mut row) = (Instant::now(), Row::new(case.name()));
    match Trial::prepare(suite, case, names) {
        Ok(Prepared::Ready(trial)) => trial.run(&mut row),
        Ok(Prepared::Unfit(why)) => row.record(Step::Apply, Ok(Outcome::Skipped(why))),
        Err(error) => row.record(Step::Apply, Err(error)),
    }
    row.seconds = start.elapsed().as_secs_f64();
    row
}

enum Prepared<'a> {
    Ready(Box<Trial<'a>>),
    Unfit(String),
}

struct Trial<'a> {
    suite: &'a Suite,
    subject: Subject,
    /// The address of the subject's block.
    address: String,
    example: Configuration,
    changed_by_author: Option<Configuration>,
    workdir: Workdir,
}

impl<'a> Trial<'a> {
    fn prepare(suite: &'a Suite, case: &Case, names: &Names) -> Result<Prepared<'a>> {
        let (Case { subject, example_file, .. }, provider) = (case, suite.provider);
        let Some(example) = &case.example else {
            let why =
                format!("there is no {example_file} in the folder that provider.yaml names as `examples`");
            return if case.is_named { bail!(why) } else { Ok(Prepared::Unfit(why)) };
        };
        let example = Configuration::new(example, provider, names).with_context(|| example_file.clone())?;
        let block =
            example.block(*subject).with_context(|| format!("{example_file} doesn't use its type"))?;
        if let Some(shared) = example.resources(provider).find(|it| it.is_singleton() && !case.is_named) {
            let why = format!(
                "it would overwrite the account's {}; name the type to allow that",
                shared.schema.name
            );
            return Ok(Prepared::Unfit(why));
        }
        if subject.feature().is_some_and(|feature| !suite.cli.supports(feature)) {
            return Ok(Prepared::Unfit(format!("{} has no `{}` blocks", suite.cli, subject.keyword())));
        }
        let changed = case.changed.as_ref().map(|text| Configuration::new(text, provider, names));
        Ok(Prepared::Ready(Box::new(Self {
            suite,
            subject: *subject,
            address: format!("{}.{}", subject.address(), block.labels[1].as_str()),
            changed_by_author: changed.transpose().with_context(|| change_file(*subject))?,
            example,
            workdir: suite.workdir()?,
        })))
    }

    fn run(mut self, row: &mut Row) {
        for step in [Step::Apply, Step::Plan, Step::Change, Step::Import] {
            if row.has_failed() || self.suite.interrupt.is_requested() {
                break;
            }
            let outcome = match (step, self.subject) {
                (Step::Apply, _) => self.apply(),
                (Step::Plan, Subject::Resource(_) | Subject::DataSource(_) | Subject::Ephemeral(_)) => {
                    self.empty_plan()
                }
                (Step::Change, Subject::Resource(resource)) => self.change(resource),
                (Step::Import, Subject::Resource(resource)) => self.import(resource),
                _ => continue,
            };
            row.record(step, outcome);
        }
        let before = self.workdir.read_state();
        let destroyed = self.destroy();
        row.interrupted = self.suite.interrupt.is_requested();
        let confirmed =
            destroyed.and_then(|()| if row.has_failed() { Ok(()) } else { self.confirm_gone(&before?) });
        row.record(Step::Destroy, confirmed.map(|()| Outcome::Passed(None)));
        row.left = self.leftovers();
    }

    fn apply(&self) -> Result<Outcome> {
        self.configure(&self.example)?;
        self.terraform(&["apply", "-json", "-auto-approve"])?;
        if let Subject::Action(_) = self.subject {
            self.terraform(&["apply", "-json", "-auto-approve", &format!("-invoke={}", self.address)])?;
        }
        Ok(Outcome::Passed(None))
    }

    /// Outputs may change, since they can show what a data source reads anew.
    fn empty_plan(&self) -> Result<Outcome> {
        let is_empty = Action::planned(&self.plan(&[])?)?.values().all(|action| *action == Action::Read);
        ensure!(is_empty, "the plan after the apply is not empty:\n{}", self.shown_plan()?);
        Ok(Outcome::Passed(None))
    }

    fn change(&self, resource: &Resource) -> Result<Outcome> {
        let chosen = match &self.changed_by_author {
            Some(changed) => Some((change_file(self.subject), changed.clone())),
            None => self.choose_change(resource)?,
        };
        let Some((what, changed)) = chosen else {
            let why = format!(
                "no argument is safe to change; write {} among the examples",
                change_file(self.subject)
            );
            return Ok(Outcome::Skipped(why));
        };
        self.configure(&changed)?;
        let how = match self.planned_action()? {
            Some(Action::Update) => "in place",
            Some(Action::Replace) => "by replacement",
            _ => bail!("{what} plans no change to {}", self.address),
        };
        self.terraform(&["apply", "-json", PLAN_FILE])
            .and_then(|_| self.empty_plan())
            .context(what.clone())?;
        Ok(Outcome::Passed(Some(format!("{what}, {how}"))))
    }

    /// The first change that Terraform would make in place, or else the first that may replace.
    fn choose_change(&self, resource: &Resource) -> Result<Option<(String, Configuration)>> {
        let (Some(block), (_, state)) = (self.example.block(self.subject), self.instance()?) else {
            return Ok(None);
        };
        let mut replacing = None;
        for Candidate { argument, value, may_replace } in change::candidates(resource, block, &state) {
            let changed = self.example.with(self.subject, argument, value);
            self.configure(&changed)?;
            // A plan fails where the change breaks a rule between arguments, which rules out only that change.
            match self.planned_action() {
                _ if self.suite.interrupt.is_requested() => bail!("interrupted"),
                Ok(Some(Action::Update)) => return Ok(Some((format!("`{argument}`"), changed))),
                Ok(Some(Action::Replace)) if may_replace => {
                    _ = replacing.get_or_insert((format!("`{argument}`"), changed))
                }
                _ => {}
            }
        }
        self.configure(&self.example)?;
        Ok(replacing)
    }

    /// After an import, the configuration may only add what no read returns, such as a password.
    fn import(&self, resource: &Resource) -> Result<Outcome> {
        if resource.keys.is_empty() {
            return Ok(Outcome::Skipped("it stands for a call, not an object".to_owned()));
        }
        let (address, state) = self.instance()?;
        self.copy_state(&self.workdir.read_state()?)?;
        self.terraform(&["state", "rm", ON_COPY, &address])?;
        self.terraform(&["import", "-no-color", ON_COPY, &address, &import_id(resource, &state)])?;
        let action = Action::planned(&self.plan(&[ON_COPY])?)?.remove(&address);
        if action.is_none() {
            return Ok(Outcome::Passed(None));
        }
        let plan: Json = serde_json::from_str(&self.terraform(&["show", "-json", PLAN_FILE])?.stdout)?;
        let mut changes = plan["resource_changes"].as_array().into_iter().flatten();
        let change =
            &changes.find(|it| it["address"] == address).context("the plan lacks the import")?["change"];
        let differs = |it: &Attribute| {
            change["before"][it.name] != change["after"][it.name] && change["after_unknown"][it.name] != true
        };
        let is_lost = |it: &Attribute| it.is_settable() && is_wholly_read_back(it) && differs(it);
        let is_complete = action == Some(Action::Update) && !resource.schema.attributes.iter().any(is_lost);
        ensure!(is_complete, "the imported object differs from its configuration:\n{}", self.shown_plan()?);
        Ok(Outcome::Passed(None))
    }

    fn destroy(&self) -> Result<()> {
        // The changed configuration may be one that Terraform refuses.
        self.configure(&self.example)?;
        if objects(&self.workdir.read_state()?).next().is_none() {
            return Ok(());
        }
        let Err(error) = self.terraform(&["destroy", "-json", "-auto-approve"]) else { return Ok(()) };
        // Deletes may work where reads don't, and the first Ctrl-C may have come during that very command.
        let again = self.terraform(&["destroy", "-json", "-auto-approve", "-refresh=false"]);
        if again.is_ok() && self.suite.interrupt.is_requested() { Ok(()) } else { Err(error) }
    }

    /// Asks the server about the destroyed object, by refreshing the state from before.
    fn confirm_gone(&self, before: &State) -> Result<()> {
        let Subject::Resource(resource) = self.subject else { return Ok(()) };
        if resource.delete.is_none() || resource.is_imperative() || resource.is_singleton() {
            return Ok(());
        }
        self.copy_state(before)?;
        let target = format!("-target={}", self.address);
        self.terraform(&["apply", "-json", "-auto-approve", "-refresh-only", ON_COPY, &target])
            .context("a read of the destroyed object fails")?;
        let after = State::read(&self.workdir.path().join(STATE_COPY))?;
        let survivor = objects(&after).find(|address| self.is_subject(address));
        survivor.map_or(Ok(()), |address| bail!("the server still has {}", self.describe(&after, address)))
    }

    /// Keeps the folder if its state still holds something, or can't be read.
    fn leftovers(&mut self) -> Option<Leftovers> {
        let objects = match self.workdir.read_state() {
            Ok(state) => objects(&state).map(|address| self.describe(&state, address)).collect(),
            Err(error) => vec![format!("whatever is in a state that can't be read: {error}")],
        };
        if objects.is_empty() {
            return None;
        }
        self.workdir.keep();
        let (workdir, variable) = (&self.workdir, self.suite.base_url_variable().unwrap_or_default());
        let command = format!(
            "{variable}='{}' TF_CLI_CONFIG_FILE='{}' '{}' -chdir='{}' destroy",
            self.suite.base_url,
            workdir.settings().display(),
            workdir.cli().path.display(),
            workdir.path().display()
        );
        Some(Leftovers { objects, command })
    }

    /// Such as `acme_gear.a (id 7, tfsmithabcd1big)`.
    fn describe(&self, state: &State, address: &str) -> String {
        let attributes = state.resource(address);
        let resource = address.split('.').next().and_then(|name| self.suite.provider.resource(name));
        let id =
            resource.filter(|it| !it.keys.is_empty()).map(|it| format!("id {}", import_id(it, attributes)));
        let label = resource.and_then(|it| Some(attributes[it.label?].as_str()?.to_owned()));
        let known: Vec<_> = id.into_iter().chain(label).collect();
        if known.is_empty() { address.to_owned() } else { format!("{address} ({})", known.join(", ")) }
    }

    /// The address and the attributes of the subject's first instance.
    fn instance(&self) -> Result<(String, Json)> {
        let state = self.workdir.read_state()?;
        let address = objects(&state).find(|address| self.is_subject(address));
        let address = address.with_context(|| format!("the example makes no {}", self.address))?;
        Ok((address.to_owned(), state.resource(address).clone()))
    }

    fn is_subject(&self, address: &str) -> bool {
        address.split('[').next() == Some(&self.address)
    }

    fn planned_action(&self) -> Result<Option<Action>> {
        let actions = Action::planned(&self.plan(&[])?)?;
        Ok(actions.into_iter().find(|(address, _)| self.is_subject(address)).map(|(_, action)| action))
    }

    fn plan(&self, args: &[&str]) -> Result<Run> {
        self.terraform(&[&["plan", "-json", "-out", PLAN_FILE], args].concat())
    }

    fn shown_plan(&self) -> Result<String> {
        Ok(self.terraform(&["show", "-no-color", PLAN_FILE])?.stdout.trim().to_owned())
    }

    fn configure(&self, configuration: &Configuration) -> Result<()> {
        Ok(fs::write(self.workdir.path().join("main.tf"), configuration.to_string())?)
    }

    fn copy_state(&self, state: &State) -> Result<()> {
        Ok(fs::write(self.workdir.path().join(STATE_COPY), state.json.to_string())?)
    }

    /// Fails with Terraform's errors alone, where it gave any.
    fn terraform(&self, args: &[&str]) -> Result<Run> {
        let run = self.suite.interrupt.shield(self.workdir.command(args))?;
        let errors: Vec<_> = run.errors().iter().map(ToString::to_string).collect();
        ensure!(run.succeeded() || errors.is_empty(), "{}", errors.join("\n"));
        run.check()
    }
}

/// The addresses of managed resources.
fn objects(state: &State) -> impl Iterator<Item = &str> {
    state.addresses().into_iter().filter(|address| !address.starts_with("data."))
}

fn import_id(resource: &Resource, attributes: &Json) -> String {
    let keys = resource.keys.iter().map(|key| Value::from(attributes[key].clone()).text().into_owned());
    keys.collect::<Vec<_>>().join("/")
}

fn is_wholly_read_back(attribute: &Attribute) -> bool {
    attribute.is_read_back() && attribute.kind.members().iter().all(is_wholly_read_back)
}
