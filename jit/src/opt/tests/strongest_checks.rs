use insta::assert_snapshot;

use crate::opt::{dead_code, simplify, strongest_checks, value_numbering};
use crate::testing::{assert_unchanged, built, diff_in, full};

const PROGRAM: &str = "
    class c64 LShape;
      field sides:I
    class c72 LSquare; extends LShape;
    class c200 LMain;";

fn after(before: &str) -> String {
    diff_in(
        PROGRAM,
        &[strongest_checks::PASS, value_numbering::PASS, simplify::PASS, dead_code::PASS],
        before,
    )
}

#[test]
fn a_later_check_for_one_class_settles_the_tests_before_it() {
    let before = "
        b0(v0: ref):
          v1 = check_cast c64/display52 v0 [pc 0: v0]
          v2 = check_null v1 [pc 2: v0]
          v3 = check_class c72 v2 [pc 4: v0]
          v4 = load int c64+8 v3
          return v4";
    assert_snapshot!(after(before), @"
      b0(v0: ref):
    -   v1 = check_cast c64/display52 v0 [pc 0: v0]
    -   v2 = check_null v1 [pc 2: v0]
    -   v3 = check_class c72 v2 [pc 4: v0]
    -   v4 = load int c64+8 v3
    +   v5 = check_null !hoisted v0 [pc 0: v0]
    +   v6 = check_class c72 !hoisted v5 [pc 0: v0]
    +   v4 = load int c64+8 v6
        return v4
    ");
}

#[test]
fn a_cast_lets_null_pass_if_only_one_path_rejects_it() {
    let before = "
        b0(v0: ref, v1: int):
          v2 = check_cast c64/display52 v0 [pc 0: v0]
          branch eq v1, 0 -> b1, b2
        b1:
          v3 = check_null v2 [pc 2: v0]
          return v3
        b2:
          return v2";
    assert_unchanged(PROGRAM, strongest_checks::PASS, before);
}

#[test]
fn no_check_moves_up_to_where_one_has_failed() {
    let graph = |failures| {
        let method = format!(
            "method m100 sides(Ljava/lang/Object;)I static registers 1
               check-cast v0, LShape;   # {failures}
               iget v0, v0, LShape;->sides:I
               return v0"
        );
        built(&format!("{PROGRAM}\n{method}"), full(100), &[strongest_checks::PASS])
    };
    assert!(graph("").contains("check_null !hoisted"));
    assert!(!graph("!hoisted").contains("!hoisted"));
}
