mod random;

use super::checker::Fault;
use super::function::Lists;
use super::*;

fn allocate(function: &Function) -> Allocation {
    let allocation = Allocator::LinearScan.allocate(function, &Loops::of(function));
    assert_eq!(check(function, &allocation), Ok(()));
    allocation
}

fn instruction(function: &mut Function, operands: &[(Var, Role, Constraint)]) -> InstructionId {
    for &(var, role, constraint) in operands {
        function.add_operand(var, role, constraint);
    }
    function.end_instruction(RegisterSet::EMPTY, false)
}

fn define(function: &mut Function, kind: Kind) -> Var {
    let var = function.new_var(kind);
    instruction(function, &[(var, Role::Def, Constraint::Register)]);
    var
}

fn read(function: &mut Function, var: Var) {
    instruction(function, &[(var, Role::Use, Constraint::Register)]);
}

fn moves_in(function: &Function, allocation: &Allocation, block: u32) -> usize {
    let block = function.block(BlockId(block));
    block.instructions().map(|instruction| allocation.moves_before(instruction).len()).sum()
}

fn change_roots(allocation: &mut Allocation, change: fn(Root) -> Option<Root>) {
    allocation.roots =
        allocation.roots.map_lists(|old, new| new.extend(old.iter().copied().filter_map(change)));
}

/// Block 0 defines `idle` variables that only block 4 reads. Blocks 1 and 3 are a loop that counts and reads
/// an invariant; between them it may pass through block 2, which calls.
fn counting_loop(idle: usize, call_frequency: f32) -> Function {
    let mut function = Function::new(5, 0);
    let f = &mut function;
    let (counter, next) = (f.new_var(Kind::Int), f.new_var(Kind::Int));
    f.start_block(vec![], 1.0);
    let (start, invariant) = (define(f, Kind::Int), define(f, Kind::Reference));
    let idle: Vec<Var> = (0..idle).map(|_| define(f, Kind::Long)).collect();
    instruction(f, &[]);
    f.add_edge(BlockId(1), vec![start], 1.0, false);

    f.start_block(vec![counter], 1000.0);
    read(f, invariant);
    f.add_edge(BlockId(3), vec![], 1000.0 - call_frequency, false);
    f.add_edge(BlockId(2), vec![], call_frequency, false);

    f.start_block(vec![], call_frequency);
    f.end_instruction(RegisterSet::ALLOCATABLE, true);
    f.add_edge(BlockId(3), vec![], call_frequency, false);

    f.start_block(vec![], 1000.0);
    instruction(f, &[(counter, Role::Use, Constraint::Reuse), (next, Role::Def, Constraint::Reuse)]);
    read(f, next);
    f.add_edge(BlockId(1), vec![next], 999.0, false);
    f.add_edge(BlockId(4), vec![], 1.0, false);

    f.start_block(vec![], 1.0);
    idle.into_iter().for_each(|var| read(f, var));
    instruction(f, &[]);
    function
}

#[test]
fn both_allocators_satisfy_the_checker_on_random_functions() {
    for seed in 0..3000 {
        let function = random::function(seed);
        for allocator in [Allocator::LinearScan, Allocator::SpillAll] {
            let allocation = allocator.allocate(&function, &Loops::of(&function));
            assert_eq!(check(&function, &allocation), Ok(()), "{allocator:?}, seed {seed}");
        }
    }
}

#[test]
fn a_cold_call_and_idle_variables_cost_a_hot_loop_no_moves() {
    let function = counting_loop(30, 5.0);
    let allocation = allocate(&function);
    assert_eq!([1, 3].map(|block| moves_in(&function, &allocation, block)), [0, 0]);
    assert_eq!([1, 4].map(|edge| allocation.moves_along(EdgeId(edge)).len()), [0, 0]);
}

#[test]
fn an_invariant_is_stored_once_however_often_the_loop_calls() {
    let function = counting_loop(0, 900.0);
    let allocation = allocate(&function);
    let in_loop = (1..4).flat_map(|block| function.block(BlockId(block)).instructions());
    let moves = in_loop.flat_map(|instruction| allocation.moves_before(instruction));
    let stored: Vec<Kind> = moves
        .filter_map(|step| match *step {
            Move::Copy { to: Location::Spill(_), kind, .. } => Some(kind),
            _ => None,
        })
        .collect();
    assert_eq!(stored, [Kind::Int]);
}

#[test]
fn variables_that_are_never_live_together_share_a_slot() {
    let mut function = Function::new(1, 0);
    function.start_block(vec![], 1.0);
    for _ in 0..5 {
        let var = define(&mut function, Kind::Long);
        function.end_instruction(RegisterSet::ALLOCATABLE, true);
        read(&mut function, var);
    }
    assert_eq!(allocate(&function).spill_size(), 8);
}

#[test]
fn a_constant_is_made_again_rather_than_stored() {
    let mut function = Function::new(1, 0);
    function.start_block(vec![], 1.0);
    let constant = function.new_constant(Kind::Reference);
    read(&mut function, constant);
    function.end_instruction(RegisterSet::ALLOCATABLE, true);
    read(&mut function, constant);
    assert_eq!(allocate(&function).spill_size(), 0);
}

#[test]
fn the_checker_rejects_a_stack_map_that_misses_a_reference() {
    let function = counting_loop(0, 5.0);
    let mut allocation = allocate(&function);
    change_roots(&mut allocation, |_| None);
    assert!(matches!(check(&function, &allocation), Err(Fault::WrongValue { .. })));
}

#[test]
fn the_checker_rejects_a_stack_map_that_lists_an_integer() {
    let function = counting_loop(0, 5.0);
    let mut allocation = allocate(&function);
    change_roots(&mut allocation, |root| {
        Some(Root { location: Location::Register(Register::general(0)), ..root })
    });
    assert!(matches!(check(&function, &allocation), Err(Fault::FalseRoot { .. })));
}

#[test]
fn the_checker_rejects_an_edge_that_lacks_its_moves() {
    let function = counting_loop(0, 0.5);
    let mut allocation = allocate(&function);
    allocation.moves_along = allocation.moves_along.map_lists(|_, _: &mut Lists<Move>| {});
    assert!(matches!(check(&function, &allocation), Err(Fault::WrongValue { .. })));
}

#[test]
fn the_checker_rejects_an_address_that_is_not_made_a_reference_at_a_safepoint() {
    let mut function = Function::new(1, 0);
    function.start_block(vec![], 1.0);
    let address = define(&mut function, Kind::Address);
    function.end_instruction(RegisterSet::EMPTY, true);
    read(&mut function, address);
    let mut allocation = allocate(&function);
    change_roots(&mut allocation, |root| Some(Root { is_address: false, ..root }));
    assert!(matches!(check(&function, &allocation), Err(Fault::FalseRoot { .. })));
    change_roots(&mut allocation, |_| None);
    assert!(matches!(check(&function, &allocation), Err(Fault::WrongValue { var, .. }) if var == address));
}
