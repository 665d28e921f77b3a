//! What `tfsmith install` hands to the runtime, beside what `generate` printed and the compiler read back.

use tfsmith::inputs::Inputs;
use tfsmith::lower::lower;

use crate::world::repository;

#[test]
fn the_model_in_memory_is_the_compiled_one() {
    let inputs = Inputs::load(&repository("overrides"), None).unwrap();
    let [lowered, compiled] =
        [lower(&inputs).checked().unwrap().provider, &generated::PROVIDER].map(|it| format!("{it:#?}"));
    let difference = lowered.lines().zip(compiled.lines()).find(|(one, other)| one != other);
    assert_eq!((difference, lowered.len()), (None, compiled.len()));
}
