use insta::assert_snapshot;

use crate::ir::Printer;
use crate::opt::loops::closed_forms;
use crate::opt::{dead_code, merge_blocks, simplify};
use crate::testing::TestProgram;
use crate::{Context, Options, Tier};

/// A loop from `from` to `to` that counts in `v3`, and makes `v5` from the last trip's, `v4`.
fn summing(from: &str, to: &str, start: &str, body: &str) -> String {
    format!(
        "b0(v0: int, v1: int, v2: ref):
           jump -> b1
         b1 <- b0, b2:
           v3 = phi {from}, v6
           v4 = phi {start}, v5
           poll [pc 0: v3, v4]
           branch lt v3, {to} -> b2 @100, b3
         b2:
           {body}
           v6 = add v3, 1
           jump -> b1
         b3:
           return v4"
    )
}

fn closed(text: &str) -> String {
    let (program, options) = (TestProgram::new(""), Options { check: true, ..Options::default() });
    let (mut graph, cx) = (program.parse(text), Context::new(&program, &options, Tier::Full));
    for pass in [closed_forms::PASS, simplify::PASS, merge_blocks::PASS, dead_code::PASS] {
        cx.run(pass, &mut graph);
    }
    Printer::new(&graph).renumbered_from(0).to_string()
}

#[test]
fn a_loop_that_only_counts_is_its_number_of_trips() {
    assert_snapshot!(closed(&summing("v0", "v1", "0", "v5 = add v4, 3")), @"
    b0(v0: int, v1: int, v2: ref):
      v3: long = convert v1
      v4: long = convert v0
      v5 = sub v3, v4
      v6 = max v5, 0L
      v7: int = convert v6
      v8 = mul v7, 3
      return v8
    ");
}

#[test]
fn a_sum_of_the_counter_is_exact_over_the_whole_range_of_ints() {
    let sum = "v7: long = convert v3\n v5 = add v4, v7";
    assert!(closed(&summing("1", "101", "0L", sum)).ends_with("return 5050L\n"));
    assert!(closed(&summing("-2147483648", "2147483647", "0L", sum)).ends_with("return -4294967295L\n"));
    assert!(closed(&summing("5", "-5", "7L", sum)).ends_with("return 7L\n"));
}

#[test]
fn a_loop_stays_if_it_stores_or_grows_faster_or_widens_what_may_wrap() {
    for (start, body) in [
        ("0", "store int element v2, 0, v4\n v5 = add v4, 1"),
        ("1", "v5 = add v4, v4"),
        ("0", "v7 = mul v3, v3\n v5 = add v4, v7"),
        ("0L", "v7 = add v3, 5\n v8: long = convert v7\n v5 = add v4, v8"),
    ] {
        assert!(closed(&summing("v0", "v1", start, body)).contains("poll"), "{body}");
    }
}
