//! Updates the version constraints in a `terraform` block.

use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;

use super::walker::Walker;
use crate::analysis::scope::Scope;
use crate::notice::Level;
use crate::program::Program;
use crate::project::constraint::{Allowed, raised};
use crate::syntax::nodes::{argument, entry, span};

/// The constraint to write in place of `current`, if that lets in a release that wouldn't understand the
/// migrated module, or shuts out this provider, as `= 2.0.0` does its 2.1.0.
pub fn wanted(scope: &Scope, current: Option<&str>) -> Option<String> {
    let (allowed, own) = (Allowed::by(current), scope.context.own_release());
    let (major, minor) = match scope.context.releases.last() {
        Some(&latest) if scope.is_dated && allowed.from < latest => latest,
        _ if allowed.below > own => return None,
        _ if allowed.from.0 == own.0 => allowed.from,
        _ => own,
    };
    Some(format!("\"~> {major}.{minor}\""))
}

impl Walker<'_, '_> {
    pub fn terraform_block(&mut self, block: &Block) {
        self.pin_provider(block);
        if self.scope.subjects.values().any(|subject| subject.moves()) {
            self.require_moves(block);
        }
    }

    fn pin_provider(&mut self, block: &Block) {
        let Self { scope, patch, .. } = self;
        let lists = block.body.get_blocks("required_providers");
        let ours =
            lists.flat_map(|list| list.body.attributes()).filter(|it| scope.names.contains(it.key.as_str()));
        for object in ours.filter_map(|attribute| attribute.value.as_object()) {
            let version = entry(object, "version");
            let Some(pin) = wanted(scope, version.and_then(Expression::as_str)) else { continue };
            match (version, entry(object, "source").map(span)) {
                (Some(version), _) => patch.replace(span(version), pin),
                (None, Some(source)) if patch.line_end(source.end) < span(object).end => {
                    let line = format!("\n{}version = {pin}", patch.indent(source.start));
                    patch.insert(patch.line_end(source.end), &line);
                }
                (None, Some(source)) => patch.insert(source.end, &format!(", version = {pin}")),
                (None, None) => {}
            }
        }
    }

    /// Keeps out the versions of the program that can't follow the module's new `moved` blocks.
    fn require_moves(&mut self, block: &Block) {
        let program = if self.source.is_tofu() { Program::OpenTofu } else { self.scope.context.program };
        let first = program.first_to_move();
        let current = argument(block, "required_version");
        let text = current.and_then(Expression::as_str).unwrap_or_default();
        let constraint = format!("\"{}\"", raised(text, first));
        match (current, block.body.get_blocks("required_providers").next()) {
            (Some(current), _) if Allowed::by([text]).from < first => {
                self.patch.replace(span(current), constraint.clone())
            }
            (None, Some(providers)) if self.scope.module.required_versions().next().is_none() => {
                let line = format!(
                    "{}required_version = {constraint}\n\n",
                    self.patch.indent(span(providers).start)
                );
                self.patch.insert(self.patch.line_end(self.patch.opening(block)) + 1, &line);
            }
            _ => return,
        }
        let message = format!(
            "`required_version` is now {constraint}, since an earlier {program} can't move state between types. To \
             stay on one, run this on the original files with `--{program}-version`."
        );
        self.tell(Level::Note, block, message);
    }
}
