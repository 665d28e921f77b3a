//! The only hand-written behaviour: the deprecated shims whose GraphQL side no override key describes.

mod billing;
mod readme;

use generated::hooks::Hooks;
use tfsmith_runtime::{Hook, HookTable};

pub fn table() -> HookTable {
    Hooks {
        add_endpoint_time_billed: Hook::new(billing::add_endpoint_time_billed),
        bill_by_gpu_type: Hook::new(billing::bill_by_gpu_type),
        write_readme: Hook::new(readme::write),
    }
    .table()
}
