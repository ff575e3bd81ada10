use std::sync::LazyLock;

use dalvik_dex::DexFile;
use dalvik_dex::code::Number;
use dalvik_dex::flow::Held::{Narrow, Reference, Wide, Zero};
use dalvik_dex::flow::{FlowError, TypeFlow, ValueType, ValueTypes};

use crate::{assemble, method, open};

static DEX: LazyLock<DexFile> = LazyLock::new(|| open(&assemble(include_str!("Flow.smali"))));

fn flow(name: &str) -> Result<TypeFlow, FlowError> {
    TypeFlow::of(&DEX, &method(&DEX, name))
}

#[test]
fn arguments_are_live_before_a_call_but_not_during_it() {
    let flow = flow("call").unwrap();
    assert_eq!(Vec::from_iter(flow.before(4).iter()), [(1, Reference), (2, Reference), (3, Wide)]);
    assert_eq!(Vec::from_iter(flow.during(4).references()), [1]);
}

#[test]
fn a_handler_keeps_the_old_value_of_a_destination_and_is_reached_only_by_throwing() {
    let flow = flow("caught").unwrap();
    assert_eq!(Vec::from_iter(flow.during(3).iter()), [(0, Reference), (1, Narrow)]);
    assert_eq!(flow.before(9).get(0), Some(Reference));
    assert_eq!(flow.block(flow.block_at(9).unwrap()).predecessors.len(), 1);
}

#[test]
fn zero_merges_with_anything_narrow_and_a_conflict_is_not_listed() {
    let flow = flow("merges").unwrap();
    assert_eq!(
        Vec::from_iter(flow.before(15).iter()),
        [(0, Zero), (1, Narrow), (2, Reference), (100, Reference)]
    );
    assert_eq!(Vec::from_iter(flow.before(15).references()), [2, 100]);
}

#[test]
fn an_element_has_the_type_of_its_array_however_that_is_known() {
    let types = ValueTypes::of(&DEX, &method(&DEX, "elements"), &flow("elements").unwrap()).unwrap();
    let numbers = [Number::Float, Number::Double, Number::Long].map(ValueType::Number);
    assert_eq!([3, 9, 13].map(|pc| types.element_at(pc)), numbers);
    assert_eq!(types.element_at(15), ValueType::NarrowConstant);
}

#[test]
fn an_array_keeps_its_type_after_a_test_for_another() {
    let name = "testedAsOthers";
    let types = ValueTypes::of(&DEX, &method(&DEX, name), &flow(name).unwrap()).unwrap();
    assert_eq!(
        [6, 13].map(|pc| types.element_at(pc)),
        [Number::Float, Number::Double].map(ValueType::Number)
    );
}

#[test]
fn only_reachable_code_must_stay_inside_the_method() {
    assert_eq!(flow("runsOff").unwrap_err(), FlowError::RunsOff { pc: 0 });
    assert_eq!(flow("pairPastFrame").unwrap_err(), FlowError::RegisterOutside { pc: 0, registers: 1 });
    let flow = flow("deadEnd").unwrap();
    assert_eq!(Vec::from_iter(flow.blocks().iter().map(|block| block.is_reachable)), [true, false, false]);
}
