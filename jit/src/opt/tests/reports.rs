//! What the options make a compilation report.

use insta::assert_snapshot;

use crate::ir::{Check, Op};
use crate::testing::{TestProgram, full};
use crate::{Context, DumpFormat, Options, Report, Tier, dump, optimize};

const PROGRAM: &str = "
    class c64 LCell;
      field value:I
      method m65 keep(LCell;)V static
      method m100 run(I)I static registers 3
        new-instance v0, LCell;
        new-instance v1, LCell;
        invoke-static {v1}, LCell;->keep(LCell;)V
        iput v2, v0, LCell;->value:I
        invoke-static {v1}, LCell;->keep(LCell;)V
        iget v0, v0, LCell;->value:I
        return v0";

fn report(options: Options) -> Report {
    let program = TestProgram::new(PROGRAM);
    let cx = Context::new(&program, &options, Tier::Full);
    optimize(&cx, full(100)).unwrap();
    cx.into_report()
}

fn dumped(format: DumpFormat) -> String {
    let (program, mut text) = (TestProgram::new(PROGRAM), String::new());
    let graph = program.parse("b0(v0: ref):\n jump -> b1\n b1:\n call m65 v0 [pc 3]\n return");
    dump::append(&mut text, format, "build", &graph, &program);
    text
}

#[test]
fn class_inlining_says_why_it_kept_an_object() {
    let report = report(Options { log_class_inlining: true, ..Options::default() });
    assert_snapshot!(report.decisions[..2].join("\n"), @"
    removed the Cell of Cell.run@0: it does not escape
    kept the Cell of Cell.run@2: it is passed to a call that is not inlined
    ");
}

#[test]
fn a_pass_that_is_turned_off_neither_runs_nor_fires() {
    let measured = |disabled_passes| report(Options { measure: true, disabled_passes, ..Options::default() });
    let has_run = |report: &Report| report.times.iter().any(|&(name, _)| name == "class-inline");
    let (with, without) = (measured(vec![]), measured(vec!["class-inline".into()]));
    assert_eq!((has_run(&with), with.fired.get("removed-object")), (true, Some(&1)));
    assert_eq!((has_run(&without), without.fired.get("removed-object")), (false, None));
}

#[test]
fn forced_exits_come_only_with_a_seed_and_depend_on_it() {
    let program = TestProgram::new(PROGRAM);
    let guards = |forced_deoptimization| {
        let options = Options { forced_deoptimization, ..Options::default() };
        let graph = optimize(&Context::new(&program, &options, Tier::Full), full(100)).unwrap();
        let all = graph.all_instructions().into_iter();
        all.filter(|&value| matches!(graph.op(value), Op::Check(Check::Holds(_), _))).count()
    };
    assert_eq!(guards(None), 0);
    assert!((1..20).any(|seed| guards(Some(seed)) != guards(Some(0))));
}

#[test]
fn the_text_dump_names_what_it_can() {
    assert_snapshot!(dumped(DumpFormat::Text), @"
    // Test.test after build
    b0(v0: ref):  // frequency 1.000
      jump -> b1
    b1:  // frequency 1.000
      call m65 v0 [pc 3]  // Cell.keep
      return
    ");
}

#[test]
fn the_graphviz_dump_has_a_node_for_each_block() {
    assert_snapshot!(dumped(DumpFormat::Graphviz), @r#"
    digraph "Test.test after build" {
      label="Test.test after build" labelloc=t
      node [shape=box fontname=monospace]
      b0 [label="b0(v0: ref):  // frequency 1.000\l  v0: ref = parameter 0\l  jump -> b1\l"]
      b0 -> b1
      b1 [label="b1:  // frequency 1.000\l  call m65 v0 [pc 3]  // Cell.keep\l  return\l"]
    }
    "#);
}

#[test]
fn the_cfg_dump_opens_with_its_compilation() {
    assert_snapshot!(dumped(DumpFormat::Cfg), @r#"
    begin_compilation
      name "Test.test"
      method "Test.test"
      date 0
    end_compilation
    begin_cfg
      name "build"
      begin_block
        name "B0"
        from_bci -1
        to_bci -1
        predecessors
        successors "B1"
        xhandlers
        flags
        loop_depth 0
        begin_states
          begin_locals
            size 0
            method "None"
          end_locals
        end_states
        begin_HIR
          0 1 v0 parameter 0 <|@
          0 0 v1 jump -> b1 <|@
        end_HIR
      end_block
      begin_block
        name "B1"
        from_bci -1
        to_bci -1
        predecessors "B0"
        successors
        xhandlers
        flags
        dominator "B0"
        loop_depth 0
        begin_states
          begin_locals
            size 0
            method "None"
          end_locals
        end_states
        begin_HIR
          3 0 v2 call m65 v0 [pc 3]  // Cell.keep <|@
          0 0 v4 return <|@
        end_HIR
      end_block
    end_cfg
    "#);
}
