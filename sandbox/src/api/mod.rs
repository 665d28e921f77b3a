//! The REST operations: which handler serves each, and what all handlers share.

mod account;
pub mod activity;
pub mod billing;
pub mod boot;
pub mod buckets;
mod catalog;
mod clusters;
pub mod container;
mod cost_centers;
pub mod endpoints;
mod exec;
pub mod hardware;
mod hub;
mod lists;
pub mod logs;
pub mod mounts;
mod organization;
pub mod placement;
mod pods;
mod registries;
mod tags;
pub mod templates;
mod volumes;
mod workers;

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::contract::{self, Operation};
use crate::faults::Fault;
use crate::problem::Problem;
use crate::store::{Key, Kind, Object, Store};
use crate::{Options, graphql};

pub enum Answer {
    /// A null body is no body.
    Json(u16, Value),
    Markdown(String),
    Logs(logs::Reader),
}

pub type Outcome<T = Value> = Result<T, Problem>;

pub fn handle(operation: &Operation, call: &mut Call) -> Outcome<Answer> {
    let page = |call: &Call, kind, name| lists::page(call, operation, name, (kind, Key::All), |_| true);
    let children = |call: &Call, parent, kind, name| {
        let key = Key::ChildOf(call.target(parent)?.id().into());
        lists::page(call, operation, name, (kind, key), |_| true)
    };
    for fault in call.faults {
        if let Fault::PlanLimit { code } = fault {
            pods::abandon_restart(call);
            return Err(Problem::plan_limit(code));
        }
    }
    if operation.scope.is_some_and(|scope| scope.starts_with("membership:")) {
        organization::enter(call)?;
    }
    if let Some((_, _, create)) = CREATES.iter().find(|(_, id, _)| *id == operation.id) {
        return Ok(Answer::Json(201, create(call)?));
    }
    let body = match operation.id.as_str() {
        "getAccount" => json!({"id": call.store.owner, "email": call.store.email()}),
        "getAccountLimits" => account::limits(call)?,
        "getBalance" => account::balance(),
        "listAuditLogs" => activity::audit_log(call, operation)?,
        "getSshKeys" => json!({"keys": call.store.ssh_keys}),
        "updateSshKeys" => account::replace_keys(call),
        "listSecrets" => account::list_secrets(call),
        "getSecret" => call.read(Kind::Secret)?,
        "updateSecret" => account::update_secret(call)?,
        "deleteSecret" => call.delete(Kind::Secret)?,

        "listPods" => pods::list(call, operation)?,
        "getPod" => pods::read(call)?,
        "updatePod" => pods::update(call)?,
        "deletePod" => pods::delete(call)?,
        "podAction" => pods::act(call)?,
        "execPod" => exec::run(call)?,
        "getPodLogs" => return logs::open(call, call.target(Kind::Pod)?),

        "listClusters" => page(call, Kind::Cluster, "clusters")?,
        "getCluster" => call.read(Kind::Cluster)?,
        "updateCluster" => clusters::rename(call)?,
        "deleteCluster" => clusters::delete(call)?,
        "listClusterPods" => pods::list_members(call)?,

        "listEndpoints" => page(call, Kind::Endpoint, "endpoints")?,
        "getEndpoint" => call.read(Kind::Endpoint)?,
        "updateEndpoint" => endpoints::update(call)?,
        "deleteEndpoint" => call.delete(Kind::Endpoint)?,
        "listEndpointWorkers" => workers::list(call)?,
        "listEndpointReleases" => {
            workers::with_rollout(call, children(call, Kind::Endpoint, Kind::Release, "releases")?)?
        }
        "listEndpointBuilds" => children(call, Kind::Endpoint, Kind::Build, "builds")?,
        "getEndpointBuild" => call.view().of(workers::child(call, Kind::Build)?),
        "getEndpointRequestMetrics" => activity::request_metrics(call, operation)?,
        "getEndpointColdStartMetrics" => activity::cold_start_metrics(call, operation)?,
        "getEndpointWorkerMetrics" => activity::worker_metrics(call, operation)?,
        "getWorkerLogs" => return logs::open(call, workers::child(call, Kind::Worker)?),

        "listTemplates" => page(call, Kind::Template, "templates")?,
        "getTemplate" => templates::readable(call.store, &call.ids[0])?.shown.clone(),
        "getTemplateReadme" => return templates::readme(templates::readable(call.store, &call.ids[0])?),
        "updateTemplate" => templates::update(call)?,
        "deleteTemplate" => templates::delete(call)?,

        "listNetworkVolumes" => page(call, Kind::NetworkVolume, "networkVolumes")?,
        "getNetworkVolume" => call.read(Kind::NetworkVolume)?,
        "updateNetworkVolume" => volumes::update_network(call)?,
        "deleteNetworkVolume" => volumes::delete_network(call)?,
        "listGlobalVolumes" => page(call, Kind::GlobalVolume, "globalVolumes")?,
        "getGlobalVolume" => call.read(Kind::GlobalVolume)?,
        "updateGlobalVolume" => volumes::update_global(call)?,
        "deleteGlobalVolume" => volumes::delete_global(call)?,

        "listRegistries" => lists::whole(call, "registries", call.store.all(Kind::Registry)),
        "getRegistry" => call.read(Kind::Registry)?,
        "updateRegistry" => registries::update(call)?,
        "deleteRegistry" => registries::delete(call)?,
        "listDelegations" => lists::whole(call, "delegations", call.store.all(Kind::Delegation)),
        "revokeDelegation" => call.delete(Kind::Delegation)?,

        "listCostCenters" => cost_centers::list(call, operation)?,
        "getCostCenter" => call.read(Kind::CostCenter)?,
        "updateCostCenter" => cost_centers::update(call)?,
        "deleteCostCenter" => cost_centers::delete(call)?,
        "listCostCenterResources" => children(call, Kind::CostCenter, Kind::Attachment, "resources")?,
        "attachCostCenterResource" => cost_centers::attach(call)?,
        "detachCostCenterResource" => cost_centers::detach(call)?,

        "listTags" => page(call, Kind::Tag, "tags")?,
        "getTag" => call.read(Kind::Tag)?,
        "updateTag" => tags::update(call)?,
        "deleteTag" => call.delete(Kind::Tag)?,
        "listTagResources" => tags::list_resources(call, operation)?,
        "attachTagResource" => tags::attach(call)?,
        "detachTagResource" => tags::detach(call)?,

        "getOrganization" => organization::read(call)?,
        "listOrganizationUsers" => lists::whole(call, "users", call.store.all(Kind::Member)),
        "getOrganizationUser" => call.read(Kind::Member)?,
        "updateOrganizationUser" => organization::update_member(call)?,
        "deleteOrganizationUser" => organization::delete_member(call)?,
        "listOrganizationInvites" => lists::whole(call, "invites", call.store.all(Kind::Invite)),
        "getOrganizationInvite" => call.read(Kind::Invite)?,
        "deleteOrganizationInvite" => call.delete(Kind::Invite)?,
        "listOrganizationRoles" => organization::list_roles(call),
        "getOrganizationRoleCapabilities" => organization::capabilities(call),
        "getOrganizationRole" => organization::role(call.store, &call.ids[0])?,
        "updateOrganizationRole" => organization::update_role(call)?,
        "deleteOrganizationRole" => organization::delete_role(call)?,
        "listOrganizationGroups" => organization::list_groups(call, operation)?,
        "getOrganizationGroup" => call.read(Kind::Group)?,
        "updateOrganizationGroup" => organization::update_group(call)?,
        "deleteOrganizationGroup" => call.delete(Kind::Group)?,
        "listOrganizationGroupMembers" => organization::list_group_members(call, operation)?,
        "addOrganizationGroupMember" => organization::set_membership(call, true)?,
        "removeOrganizationGroupMember" => organization::set_membership(call, false)?,

        "listGpuTypes" => catalog::list_gpus(call)?,
        "getGpuType" => catalog::get_gpu(call)?,
        "listCpuTypes" => catalog::list_cpus(call)?,
        "getCpuType" => catalog::get_cpu(call)?,
        "listDataCenters" => catalog::list_data_centers(call),
        "getDataCenter" => catalog::get_data_center(call)?,
        "listPublicTemplates" => hub::list_templates(call, operation)?,
        "getCatalogTemplate" => hub::get_template(call)?,
        "getPublicTemplateReadme" => return templates::readme(hub::public_template(call)?),
        "listCatalogRepos" => hub::list_repos(call, operation)?,
        "getCatalogRepo" => hub::get_repo(call)?,
        "getCatalogRepoReadme" => return hub::repo_readme(call),

        "listBilling" => billing::summary(call)?,
        "listEndpointBilling" => billing::public_endpoints(call)?,
        "listPodBilling" => billing::detail(call, &billing::PODS)?,
        "listServerlessBilling" => billing::detail(call, &billing::SERVERLESS)?,
        "listNetworkVolumeBilling" => billing::detail(call, &billing::VOLUMES)?,
        "listClusterBilling" => billing::detail(call, &billing::CLUSTERS)?,
        other => return Err(Problem::new(501, format!("the sandbox doesn't serve {other}"))),
    };
    Ok(Answer::Json(if body.is_null() { 204 } else { 200 }, body))
}

type Create = fn(&mut Call) -> Outcome;

const CREATES: [(Kind, &str, Create); 14] = [
    (Kind::Pod, "createPod", pods::create),
    (Kind::Cluster, "createCluster", clusters::create),
    (Kind::Endpoint, "createEndpoint", endpoints::create),
    (Kind::Template, "createTemplate", templates::create),
    (Kind::NetworkVolume, "createNetworkVolume", volumes::create_network),
    (Kind::GlobalVolume, "createGlobalVolume", volumes::create_global),
    (Kind::Registry, "createRegistry", registries::create),
    (Kind::Delegation, "createDelegation", registries::delegate),
    (Kind::Secret, "createSecret", account::create_secret),
    (Kind::CostCenter, "createCostCenter", cost_centers::create),
    (Kind::Tag, "createTag", tags::create),
    (Kind::Invite, "createOrganizationInvite", organization::invite),
    (Kind::Role, "createOrganizationRole", organization::create_role),
    (Kind::Group, "createOrganizationGroup", organization::create_group),
];

/// Creates an object for a test, under the rules of its create operation if it has one.
pub fn seed(kind: Kind, call: &mut Call) -> Outcome {
    if let Some((_, id, create)) = CREATES.iter().find(|(created, ..)| *created == kind)
        && let Some(operation) = contract::operation(id)
    {
        operation.check_body(Some(call.body))?;
        return create(call);
    }
    match kind {
        Kind::Worker => workers::seed_worker(call),
        Kind::Build => workers::seed_build(call),
        Kind::Member => organization::seed_member(call),
        Kind::Machine => Ok(graphql::add_machine(call, call.body)),
        _ => Err(Problem::bad_request(
            "releases, attachments and taggings come from API calls, and can't be seeded",
        )),
    }
}

/// One checked request, with all that its handler may use.
pub struct Call<'a> {
    pub store: &'a mut Store,
    pub options: &'a Options,
    pub now: Timestamp,
    /// The path parameters, in order.
    pub ids: &'a [String],
    pub query: Value,
    pub body: &'a Value,
    pub last_event_id: Option<&'a str>,
    pub faults: &'a [Fault],
    /// The id that a seeded object is to have.
    pub chosen_id: Option<&'a str>,
}

impl<'a> Call<'a> {
    pub fn new(store: &'a mut Store, options: &'a Options, body: &'a Value) -> Self {
        let (now, query) = (Timestamp::now(), Value::Null);
        Self { store, options, now, ids: &[], query, body, last_event_id: None, faults: &[], chosen_id: None }
    }

    pub fn view(&self) -> View<'_> {
        View { store: self.store, options: self.options, now: self.now }
    }

    /// The object that this request creates.
    pub fn draft(&mut self, kind: Kind, shown: Value) -> Object {
        let mut object = self.store.draft(kind, self.chosen_id, shown);
        object.hidden["createdWith"] = self.body.clone();
        for fault in self.faults {
            if let Fault::NotFoundAfterCreate { reads } = *fault {
                self.store.unseen.insert(object.id().into(), (kind, reads));
            }
        }
        object
    }

    /// Stores an object, and returns it as a read shows it.
    pub fn save(&mut self, object: Object) -> Value {
        let shown = self.view().of(&object);
        self.store.put(object);
        shown
    }

    /// The object that the path names first.
    fn target(&self, kind: Kind) -> Outcome<&Object> {
        self.store.find(kind, &self.ids[0])
    }

    fn read(&self, kind: Kind) -> Outcome {
        Ok(self.view().of(self.target(kind)?))
    }

    fn delete(&mut self, kind: Kind) -> Outcome {
        self.target(kind)?;
        self.store.delete(kind, &self.ids[0]);
        Ok(Value::Null)
    }
}

/// The account at one moment.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub store: &'a Store,
    pub options: &'a Options,
    pub now: Timestamp,
}

impl View<'_> {
    /// An object as a read by id shows it.
    pub fn of(self, object: &Object) -> Value {
        let mut shown = object.shown.clone();
        match object.kind {
            Kind::Pod => boot::show(self, object, &mut shown),
            Kind::Cluster => clusters::show(self, object, &mut shown),
            Kind::Endpoint => endpoints::show(object, &mut shown),
            Kind::Worker => workers::show_worker(self, object, &mut shown),
            Kind::Release => workers::show_release(self, object, &mut shown),
            Kind::Member | Kind::Invite | Kind::Group => organization::show(self.store, object, &mut shown),
            _ => {}
        }
        cost_centers::show(self.store, object, &mut shown);
        shown
    }
}
