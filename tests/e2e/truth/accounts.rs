//! An object leaves state only when its own account says that it is gone.

use runpod_sandbox::{ApiKey, Kind, MAIN_ACCOUNT};
use tfsmith_harness::Action;

use super::POD;
use crate::hcl::pod;
use crate::world::World;

const WITHOUT_ACCOUNT: &[&str] = &["pods:read", "pods:write", "catalog:read"];

fn use_key(world: &mut World, key: ApiKey, name: &str) {
    world.sandbox.add_key(key);
    world.project.set_env("RUNPOD_API_KEY", name);
}

#[test]
fn another_accounts_key_changes_nothing_and_a_new_key_of_the_same_needs_nothing() {
    let mut world = World::new();
    world.config(pod("a", "")).apply();
    use_key(&mut world, ApiKey::new("theirs", "user_other"), "theirs");
    for refresh in ["-refresh=true", "-refresh=false"] {
        let error = world.run(&["destroy", "-auto-approve", "-json", refresh]).error("in another account");
        assert!(error.mentions(MAIN_ACCOUNT) && error.mentions("user_other"));
        assert_eq!(world.state().addresses(), [POD]);
    }

    use_key(&mut world, ApiKey::new("rotated", MAIN_ACCOUNT), "rotated");
    world.sandbox.remove(Kind::Pod, &world.state().id(POD));
    world.plan().assert_action(POD, Action::Create);
}

#[test]
fn a_key_that_cannot_read_its_account_proves_it_by_finding_the_object() {
    let mut world = World::new();
    world.config(pod("a", "")).apply();
    use_key(&mut world, ApiKey::new("theirs", "user_other").scoped(WITHOUT_ACCOUNT), "theirs");
    let error = world.try_destroy().error("either deleted or in another account");
    assert!(error.mentions("account:read") && error.mentions("terraform state rm"));

    use_key(&mut world, ApiKey::new("narrow", MAIN_ACCOUNT).scoped(WITHOUT_ACCOUNT), "narrow");
    world.apply();
    world.sandbox.remove(Kind::Pod, &world.state().id(POD));
    world.plan().assert_action(POD, Action::Create);
}

#[test]
fn only_an_allowed_account_is_touched() {
    let world = World::new();
    let config =
        |id: &str| format!("provider \"runpod\" {{\n  allowed_account_ids = [{id:?}]\n}}\n") + &pod("a", "");
    assert!(
        world.config(config("user_other")).try_apply().error("not an allowed one").mentions(MAIN_ACCOUNT)
    );
    assert!(world.sandbox.objects(Kind::Pod).is_empty());
    world.converge(config(MAIN_ACCOUNT));
}
