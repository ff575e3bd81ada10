use super::*;

#[test]
fn what_is_printed_parses_back() {
    let text = "\
b0(v0: ref{non_null exact c64}, v1: int{0..9}, v2: double):
  v3 = check_cast c72/key16 !hoisted v0 [m16 pc 3 try: v0, r5=-1.5f; 7L | pc 9: removed0(c64 locks1, +8 ref removed0)]
  v4 = load stable ref c64+8 v3
  v5: long = convert v2
  v6 = compare_and_set volatile long raw v3, v5, 0L, 1L
  v7: int = call m24 interface c72 key16 slot2 v3, null, object4 [pc 4: ; v3]
  try -> b1, b2 @0.001
b1:
  switch v7 -> b3 (-1 5), b4 (default) @3
b3:
  jump -> b5
b4:
  jump -> b5
b5 <- b4, b3:
  v8 = phi v2, double#9221120237041090560
  v9 = select ult v8, -infd, v1, c64
  return v9
b2:
  v10 = caught_exception
  throw v10 [pc 4]
";
    let graph = parse(text).unwrap();
    assert_eq!(check(&graph), Ok(()));
    assert_eq!(graph.to_string(), text);
}

#[test]
fn the_checker_names_each_fault() {
    let fault = |text: &str| check(&parse(&text.replace('/', "\n")).unwrap()).unwrap_err().to_string();
    let not_dominated =
        "b0(v0: int):/branch eq v0, 0 -> b1, b2/b1:/v1 = neg v0/return v1/b2:/poll [pc 0: v1]/return v0";
    assert!(fault(not_dominated).ends_with("uses v1, which is not available there"));
    let result_in_pad =
        "b0():/v0: int = call m16 [pc 0]/try -> b1, b2/b1:/return v0/b2:/v1 = caught_exception/return v0";
    assert!(fault(result_in_pad).ends_with("uses v0, which is not available there"));
    assert_eq!(fault("b0(v0: int):/v1 = add v0, 1L/return v1"), "v1 has the wrong inputs for its operation");
    assert_eq!(
        fault("b0(v0: int):/branch eq v0, 0 -> b1, b2/b1:/jump -> b2/b2:/return"),
        "b0 has a critical edge"
    );
    assert_eq!(
        fault("b0(v0: ref):/v1 = check_null v0/return"),
        "v1 lacks a frame state, or has a needless one"
    );
}

fn cfg_of(edges: &[(usize, usize)]) -> std::sync::Arc<Cfg> {
    let mut graph = Graph::new(dalvik_abi::MethodWord(8));
    (0..edges.len()).for_each(|_| _ = graph.add_block());
    edges.iter().for_each(|&(from, to)| graph.add_edge(Block::new(from), Block::new(to)));
    graph.cfg()
}

#[test]
fn nested_loops_are_found_kept_together_and_weighed() {
    let cfg = cfg_of(&[(0, 1), (1, 6), (1, 2), (2, 3), (3, 5), (3, 4), (4, 3), (5, 1)]);
    let block = Block::new;
    assert_eq!(cfg.order(), [0, 1, 2, 3, 4, 5, 6].map(block));
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|index| cfg.loop_depth(block(index))), [0, 1, 1, 2, 2, 1, 0]);
    assert_eq!([1, 3, 6].map(|index| cfg.frequency(block(index))), [2.0, 2.0, 1.0]);
    assert!(cfg.dominates(block(2), block(5)) && !cfg.dominates(block(4), block(5)));
}

#[test]
fn what_follows_a_long_loop_is_as_frequent_as_what_precedes_it() {
    let text = "b0(v0: int):/jump -> b1/b1:/branch eq v0, 0 -> b2 @100000000, b3/b2:/jump -> b1/b3:/return";
    let cfg = parse(&text.replace('/', "\n")).unwrap().cfg();
    assert!((cfg.frequency(Block::new(3)) - 1.0).abs() < 0.001);
}

#[test]
fn a_cycle_with_two_entries_is_no_loop() {
    let cfg = cfg_of(&[(0, 1), (0, 2), (1, 2), (2, 1), (2, 3)]);
    assert!(!cfg.is_reducible());
    assert_eq!(cfg.loops().count(), 0);
    assert_eq!(
        [1, 2, 3].map(|index| cfg.dominator(Block::new(index))),
        [0, 0, 2].map(|index| Some(Block::new(index)))
    );
}

#[test]
fn constants_fold_as_in_java() {
    use Constant::{Int, Long};
    let binary = |op, x: Constant, y| evaluate(Op::Binary(op), x.ty(), &[x, y]);
    assert_eq!(binary(Binary::Div, Int(i32::MIN), Int(-1)), Some(Int(i32::MIN)));
    assert_eq!(binary(Binary::Rem, Long(1), Long(0)), None);
    assert_eq!(binary(Binary::Ushr, Int(-1), Int(60)), Some(Int(15)));
    assert_eq!(binary(Binary::RotateRight, Int(3), Int(1)), Some(Int(i32::MIN + 1)));
    assert_eq!(binary(Binary::RotateRight, Long(3), Int(0)), Some(Long(3)));
    assert_eq!(binary(Binary::Min, Constant::float(0.0), Constant::float(-0.0)), Some(Constant::float(-0.0)));
    assert_eq!(evaluate(Op::Convert, Type::Int, &[Constant::double(f64::NAN)]), Some(Int(0)));
    assert_eq!(evaluate(Op::Convert, Type::Int, &[Constant::double(1e30)]), Some(Int(i32::MAX)));
}

#[test]
fn every_result_lies_in_its_inferred_range() {
    let edges = [i32::MIN, i32::MIN + 1, -70_000, -33, -1, 0, 1, 2, 31, 255, 70_000, i32::MAX].map(i64::from);
    let ranges = || {
        edges.iter().flat_map(|&min| {
            edges.iter().filter(move |&&max| min <= max).map(move |&max| Range::new(min, max))
        })
    };
    let samples = |range: Range| edges.into_iter().filter(move |&number| range.contains(number));
    let ops = ["add", "sub", "mul", "div", "rem", "and", "or", "xor", "shl", "shr", "ushr", "min", "max"];
    for op in ops.map(|name| Binary::from_name(name).unwrap()) {
        for (x, y) in ranges().flat_map(|x| ranges().map(move |y| (x, y))) {
            let Some(range) = Range::of_binary(op, Type::Int, x, y) else { continue };
            for inputs in samples(x)
                .flat_map(|x| samples(y).map(move |y| [x, y].map(|each| Constant::Int(each as i32))))
            {
                let result = evaluate(Op::Binary(op), Type::Int, &inputs).and_then(Constant::integer);
                assert!(
                    result.is_none_or(|result| range.contains(result)),
                    "{op} {inputs:?} in {x:?}, {y:?}"
                );
            }
        }
    }
}
