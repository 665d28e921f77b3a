//! What has to be known or done outside the files that a migration rewrites.

use std::collections::HashSet;
use std::path::Path;

use hcl_edit::structure::Block;

use crate::analysis::context::Context;
use crate::analysis::scope::Scope;
use crate::analysis::{dependents, sensitivity};
use crate::notice::{Level, Notice};
use crate::output::Changes;
use crate::program::Program;
use crate::project::constraint::{Allowed, TODAY};
use crate::project::module::Module;
use crate::project::requirements;
use crate::project::state::{self, State};
use crate::syntax::nodes::{argument, is_repeated, label, span};
use crate::syntax::source::Source;

pub fn on_root(context: &Context, root: &Module, states: &[State], is_migrating: bool) {
    let program = context.program;
    if states.is_empty() && is_migrating {
        let message = format!(
            "No state was found here, so tainted objects, which Terraform would replace, are not listed. To check, run \
             `{program} state pull > state.json` and then this command with `--state state.json`, or look for \"is tainted\" in the plan. \
             `{program} untaint ADDRESS` keeps such an object."
        );
        context.report(Notice::new(Level::Note, &root.dir, message));
    }
    states.iter().for_each(|state| tainted(context, root, state));
    takeover(context, root, states);
    terragrunt(context, root);
}

/// `needs_upgrade` is about the project's state.
pub fn on_module(scope: &Scope, changes: &Changes, needs_upgrade: bool) {
    let changed = || scope.module.files.iter().filter(|file| changes.alters(file));
    if changed().next().is_some()
        && scope.context.project.is_shared(scope.module)
        && scope.context.project.roots().next().is_some()
    {
        let message =
            "This module lies outside the root's folder. If other root modules call it, migrate them too.";
        scope.context.report(Notice::new(Level::Note, &scope.module.dir, message));
    }
    changed().filter(|file| file.is_link).for_each(|link| shared_link(scope.context, link));
    if needs_upgrade {
        postconditions(scope);
        moved_marks(scope);
    }
}

/// So it may, if there is no state to look at.
pub fn may_be_from_predecessor(states: &[State]) -> bool {
    states.is_empty() || states.iter().flat_map(|state| &state.inherited).any(|it| it.older_than.is_some())
}

/// Terraform would replace a tainted object, and a provider can't see the mark.
fn tainted(context: &Context, root: &Module, state: &State) {
    let workspace = state.workspace.as_ref().map(|name| format!("TF_WORKSPACE={} ", word(name)));
    let chdir =
        (root.dir != Path::new(".")).then(|| format!("-chdir={} ", word(&root.dir.to_string_lossy())));
    let program =
        format!("{}{} {}", workspace.unwrap_or_default(), context.program, chdir.unwrap_or_default());
    for address in state.inherited.iter().filter(|it| it.is_tainted).map(|it| &it.address) {
        let message = format!(
            "{address} is tainted, so the next apply would replace it. If it works, keep it with:\n{program}untaint {}",
            word(address)
        );
        context.report(Notice::new(Level::Action, &state.path, message));
    }
}

/// For those whose configuration is up to date, and who still run an earlier release.
fn takeover(context: &Context, root: &Module, states: &[State]) {
    let Context { provider, program, .. } = *context;
    let is_behind = |release| release < context.own_release();
    let is_current = |release| context.releases.last().is_none_or(|latest| release >= *latest);
    let pins = Allowed::by(root.requirements_for(provider).iter().filter_map(|pin| pin.version));
    let pinned = (pins.below <= context.own_release()).then_some(pins.from);
    let used = state::locked(provider, root).or(pinned);
    let Some((major, minor)) = used.filter(|release| is_current(*release) && is_behind(*release)) else {
        return;
    };
    let mut message = format!(
        "This project is on release {major}.{minor}, whose configuration {} takes as it is. Some behaviour \
         differs, so first read the upgrade steps in the provider's CHANGELOG.md. To switch, run \
         `terraform-provider-{} install` wherever {program} runs, and then `{program} init -upgrade`.",
        provider.version, provider.schema.name
    );
    if states.is_empty() || states.iter().any(|state| !state.inherited.is_empty()) {
        message +=
            " The first apply stores state that the earlier release may not read, so keep a copy of it.";
    }
    context.report(Notice::new(Level::Note, &root.dir, message));
}

/// Terragrunt writes a `generate` block's text into the module at each run, over whatever was migrated.
fn terragrunt(context: &Context, root: &Module) {
    let Ok(dir) = root.dir.canonicalize() else { return };
    let repository = dir.ancestors().position(|dir| dir.join(".git").exists());
    let dirs = dir.ancestors().take(repository.map_or(usize::MAX, |levels| levels + 1));
    let files = dirs.flat_map(|dir| ["terragrunt.hcl", "root.hcl"].map(|name| dir.join(name)));
    for file in files.filter(|path| path.is_file()).filter_map(|path| Source::read(&path).ok()) {
        for block in
            file.body.get_blocks("generate").filter(|block| pins_earlier_release(context, &file, block))
        {
            let (major, minor) = context.releases.last().copied().unwrap_or(context.own_release());
            let message = format!(
                "This Terragrunt `generate` block pins `{}`, and is not rewritten. Pin \"~> {major}.{minor}\" here too.",
                context.provider.source
            );
            context.report(file.notice(Level::Note, block, message));
        }
    }
}

fn pins_earlier_release(context: &Context, file: &Source, generate: &Block) -> bool {
    let Some(contents) = argument(generate, "contents") else { return false };
    let written = &file.text[span(contents)];
    let heredoc = || Some(written.split_once('\n')?.1.rsplit_once('\n')?.0);
    let text = contents.as_str().or_else(heredoc).unwrap_or(written);
    let Ok(generated) = Source::parse(&file.path, text.to_owned()) else {
        return text.to_lowercase().contains(&context.provider.source.to_lowercase());
    };
    let latest = context.releases.last().copied().unwrap_or_default();
    requirements::in_file(&generated).filter(|pin| pin.is_for(context.provider)).any(|pin| {
        let allowed = Allowed::by(pin.version);
        allowed.from < latest || allowed.below <= context.own_release()
    })
}

/// A module that holds the file itself has no link to show that it was changed behind its back, and would
/// later pass for migrated. So it has to be part of the same run.
fn shared_link(context: &Context, link: &Source) {
    let real = |path: &Path| path.canonicalize().ok();
    let Some(home) = real(&link.path).and_then(|file| Some(file.parent()?.to_owned())) else { return };
    let Ok(other) = Module::read(&home, Program::OpenTofu) else { return };
    let files = context.project.modules.iter().flat_map(|module| &module.files);
    let known: HashSet<_> = files.filter_map(|file| real(&file.path)).collect();
    let prefix = format!("{}_", context.provider.schema.name);
    let is_left_out =
        |file: &Source| !file.is_link && !known.contains(&file.path) && file.text.contains(&prefix);
    if other.files.iter().any(is_left_out) {
        let message = format!(
            "This is a link into {}, whose other files depend on it. Name that folder, or every root module that \
             uses its files, in the same run.",
            home.display()
        );
        context.report(Notice::error(&link.path, message));
    }
}

/// To check one instance's postcondition, Terraform reads the others' state before it has upgraded that.
fn postconditions(scope: &Scope) {
    let program = scope.context.program;
    for subject in scope.subjects.values().filter(|it| it.since != TODAY && it.block.has_ident("resource")) {
        let lifecycles = subject.block.body.get_blocks("lifecycle");
        let postcondition =
            lifecycles.flat_map(|lifecycle| lifecycle.body.get_blocks("postcondition")).next();
        let is_reshaped = subject.schema.history.predecessor.is_some();
        if let Some(postcondition) = postcondition.filter(|_| is_reshaped && is_repeated(subject.block)) {
            let message = format!(
                "With a postcondition and several instances, {program} may not plan until the state is upgraded. After \
                 `init -upgrade`, comment this block out, run `{program} apply -refresh-only`, and put it back."
            );
            scope.context.report(subject.source.notice(Level::Action, postcondition, message));
        }
    }
}

/// Terraform plans an update when a sensitive value moves to another attribute, whatever the provider says.
fn moved_marks(scope: &Scope) {
    let Context { program, project, .. } = *scope.context;
    for subject in scope.subjects.values().filter(|it| it.since != TODAY && it.block.has_ident("resource")) {
        let Some(name) = sensitivity::moved_argument(scope.context, subject) else { continue };
        let Some(harm) = dependents::harm_of_update(project, subject) else { continue };
        let address = format!("{}.{}", subject.type_name, label(subject.block, 1));
        let prefixes = project.address_prefixes(scope.index);
        let targets: Vec<_> = prefixes.iter().map(|prefix| word(&format!("{prefix}{address}"))).collect();
        // Terraform refuses a target while it has moves to record outside of it.
        let message = format!(
            "`{name}` may hold a sensitive value, so {program} would plan an update here, which makes no request but \
             {harm}. After `init -upgrade`, and before any other apply, run:\n\
             {program} apply -refresh-only\n{program} apply -target={}",
            targets.join(" -target=")
        );
        scope.context.report(subject.source.notice(Level::Action, subject.block, message));
    }
}

/// As one word of a shell's command.
fn word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| format!("{text:?}"), String::from)
}
