//! The wait for a new cluster. It counts its nodes as `RUNNING` at once, so only their own reads show a boot.

use generated::operations::LIST_CLUSTER_PODS;
use generated::resources::runpod_cluster;
use tfsmith_runtime::engine::{Apply, Behaviour, Verb, Verdict, Watch};
use tfsmith_runtime::http::Patience;
use tfsmith_runtime::model::{Resource, Value};
use tfsmith_runtime::session::scope;
use tfsmith_runtime::{ApiError, async_trait};

use super::boot::{self, Mapping};

pub struct ClusterRuns;

impl Behaviour for ClusterRuns {
    fn applies_to(&self, resource: &Resource) -> bool {
        resource.schema.name == runpod_cluster::DECLARATION.schema.name
    }

    fn watch(&self, apply: &Apply, _: &Value) -> Option<Box<dyn Watch>> {
        (apply.verb == Verb::Create).then(|| Box::<Nodes>::default() as _)
    }
}

#[derive(Default)]
struct Nodes {
    /// The ids of those that were seen up.
    up: Vec<Value>,
    /// The one that failed, or else the one that the wait is for.
    culprit: Option<Value>,
    mapping: Mapping,
}

#[async_trait]
impl Watch for Nodes {
    async fn judge(&mut self, apply: &mut Apply, cluster: &Value, verdict: &mut Verdict) {
        match self.look(apply, cluster).await {
            Ok(found) => *verdict = found,
            Err(error) if error.missing_scope().is_some() => {
                let effect =
                    "A new cluster is taken to be ready without a check that its nodes have come up.";
                apply.diagnostics.extend(scope::warn_once(&apply.session, &error, effect));
            }
            Err(error) => *verdict = Verdict::Pending(error.to_string()),
        }
    }

    async fn explain(&self, apply: &Apply) -> Vec<String> {
        let Some(node) = &self.culprit else { return Vec::new() };
        let causes = boot::is_stopped(node).then(|| boot::USUAL_CAUSES.to_owned());
        [boot::last_lines(apply, node).await].into_iter().chain(causes).collect()
    }
}

impl Nodes {
    async fn look(&mut self, apply: &mut Apply, cluster: &Value) -> Result<Verdict, ApiError> {
        let list = boot::about(&LIST_CLUSTER_PODS, &cluster["id"]).with(Patience::Brief);
        let listed = apply.session.send(&list).await?;
        let nodes = listed["pods"].items();
        if let Some(node) = nodes.iter().find(|node| boot::is_stopped(node)) {
            return Ok(self.blame(node.clone()));
        }
        // Nodes boot side by side, so one read for each poll is enough until that node is up.
        for id in nodes.iter().map(|node| &node["id"]) {
            if !self.up.contains(id) {
                let node = boot::read(apply, id).await?;
                if !boot::is_up(&node) {
                    return Ok(self.blame(node));
                }
                self.up.push(id.clone());
            }
        }
        self.culprit = None;
        let wanted = cluster["compute"]["podCount"].as_i64().unwrap_or_default();
        let counted = cluster["pods"]["byStatus"]["RUNNING"].as_i64().unwrap_or_default();
        let running = counted.min(nodes.len() as i64);
        Ok(if running < wanted {
            Verdict::Pending(format!("{running} of its {wanted} nodes are running."))
        } else if nodes.iter().any(boot::wants_ssh) && cluster["primary"]["sshEndpoint"].is_null() {
            self.mapping.verdict(apply, &cluster["primary"]["podId"])
        } else {
            Verdict::Ready
        })
    }

    fn blame(&mut self, node: Value) -> Verdict {
        let subject = format!("The node {}", node["id"].text());
        boot::verdict(&subject, self.culprit.insert(node))
    }
}
