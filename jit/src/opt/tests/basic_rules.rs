use insta::assert_snapshot;

use crate::opt::simplify;
use crate::testing::{assert_unchanged, diff_after, diff_in};

const PROGRAM: &str = "
    class c64 LTable;
      field size:I trusted
      field count:I
      field cache:[I stable
      field late:I stable
    class c72 [I
    object1 c64 +8=5 +12=6 +16=object2
    object2 c72 length2 +16=7";

#[test]
fn a_branch_that_ranges_decide_goes_with_its_phi() {
    let before = "
        b0(v0: int):
          v1 = and 255, v0
          branch lt v1, 256 -> b1, b2
        b1:
          jump -> b3
        b2:
          jump -> b3
        b3:
          v2 = phi 0, 1
          v3 = add v1, v2
          return v3";
    assert_snapshot!(diff_after(simplify::PASS, before), @"
      b0(v0: int):
    -   v1 = and 255, v0
    -   branch lt v1, 256 -> b1, b2
    +   v1 = and v0, 255
    +   jump -> b1
      b1:
        jump -> b3
    - b2:
    -   jump -> b3
    - b3 <- b1, b2:
    -   v2 = phi 0, 1
    -   v3 = add v1, v2
    -   return v3
    + b3:
    +   return v1
    ");
}

#[test]
fn adding_zero_to_a_float_stays() {
    assert_unchanged("", simplify::PASS, "b0(v0: float):\n v1 = add v0, 0.0f\n return v1");
}

#[test]
fn immutable_and_stable_contents_of_a_constant_are_constant_but_not_mutable_or_unset_ones() {
    let before = "
        b0():
          v0 = load immutable int c64+8 object1
          v1 = load int c64+12 object1
          v2 = load stable ref c64+16 object1
          v3 = load int element v2, 0
          v4 = load int element v2, 1
          v5 = load stable int c64+20 object1
          call m16 v0, v1, v3, v4, v5 [pc 0]
          return";
    assert_snapshot!(diff_in(PROGRAM, &[simplify::PASS], before), @"
      b0():
    -   v0 = load immutable int c64+8 object1
        v1 = load int c64+12 object1
    -   v2 = load stable ref c64+16 object1
    -   v3 = load int element v2, 0
    -   v4 = load int element v2, 1
    +   v4 = load int element object2, 1
        v5 = load stable int c64+20 object1
    -   call m16 v0, v1, v3, v4, v5 [pc 0]
    +   call m16 5, v1, 7, v4, v5 [pc 0]
        return
    ");
}
