use insta::assert_snapshot;

use super::{Cases, SIMPLIFY};

const TYPES: Cases = SIMPLIFY.within(
    "class c64 LSized; interface
     class c72 LShape;
       field area:I
     class c80 LSquare; extends LShape; implements LSized;
     class c88 LColour;
     class c96 [Ljava/lang/Object;
     class c104 [LShape;
     class c112 [B
     class c120 [J
     class c128 LLate; uninitialized
     object1 c80",
);

#[test]
fn known_classes_decide_instance_tests() {
    let cases = "
        v8: ref{c80} = refine v6; v9 = instance_of c72/display52 v8
        v8: ref{c88} = refine v6; v9 = instance_of c72/display52 v8
        v8: ref{exact c72} = refine v6; v9 = instance_of c64/key64 v8
        v8: ref{non_null c88} = refine v6; v9 = check_cast c72/display52 v8 [pc 0]
        v8 = is_subtype c80, c64
        v8 = class_of v6; v9 = is_subtype v8, c72";
    assert_snapshot!(TYPES.rewrite(cases), @"
    v8: ref{c80} = refine v6; v9 = instance_of c72/display52 v8
      => v8: ref{c80} = refine v6; v9 = compare ne v8, null; return v9
    v8: ref{c88} = refine v6; v9 = instance_of c72/display52 v8
      => return 0
    v8: ref{exact c72} = refine v6; v9 = instance_of c64/key64 v8
      => return 0
    v8: ref{non_null c88} = refine v6; v9 = check_cast c72/display52 v8 [pc 0]
      => deoptimize !cast [pc 0]
    v8 = is_subtype c80, c64
      => return 1
    v8 = class_of v6; v9 = is_subtype v8, c72
      => v8 = instance_of c72/display52 v6; return v8
    ");
}

#[test]
fn a_subclass_may_pass_a_test_that_its_superclass_does_not() {
    let cases = "
        v8: ref{c72} = refine v6; v9 = instance_of c80/display56 v8
        v8: ref{c88} = refine v6; v9 = instance_of c64/key64 v8
        v8: ref{c88} = refine v6; v9 = check_cast c72/display52 v8 [pc 0]
        v8: ref{c96} = refine v6; v9 = check_store v7, v8 [pc 0]";
    TYPES.assert_kept(cases);
}

#[test]
fn store_checks_go_or_become_casts() {
    let cases = "
        v8: ref{exact c96} = refine v6; v9 = check_store v7, v8 [pc 0]
        v8: ref{exact c104} = refine v6; v9 = check_store v7, v8 [pc 0]
        v8 = load ref element v6, v0; v9 = check_store v8, v6 [pc 0]
        v8: ref{c104} = refine v6; v9 = load ref element v8, v0; v10 = check_cast c72/display52 v9 [pc 0]";
    assert_snapshot!(TYPES.rewrite(cases), @"
    v8: ref{exact c96} = refine v6; v9 = check_store v7, v8 [pc 0]
      => return v7
    v8: ref{exact c104} = refine v6; v9 = check_store v7, v8 [pc 0]
      => v8 = check_cast c72/display52 !store v7 [pc 0]; return v8
    v8 = load ref element v6, v0; v9 = check_store v8, v6 [pc 0]
      => v8 = load ref element v6, v0; return v8
    v8: ref{c104} = refine v6; v9 = load ref element v8, v0; v10 = check_cast c72/display52 v9 [pc 0]
      => v8: ref{c104} = refine v6; v9: ref{c72} = load ref element v8, v0; return v9
    ");
}

#[test]
fn class_objects_are_not_loaded_to_be_compared() {
    let cases = "
        v8 = class_of v6; v9 = load immutable ref metadata+28 v8; v10 = compare eq v9, object72
        v8 = class_of v6; v9 = load immutable ref metadata+28 v8; v10 = load immutable int c16+8 v9
        v8 = load immutable ref metadata+28 c72
        v8 = new_array_of_class c104, v0 [pc 0]
        v8 = new_array_of_class v1, v0 [pc 0]; v9 = length v8";
    assert_snapshot!(TYPES.rewrite(cases), @"
    v8 = class_of v6; v9 = load immutable ref metadata+28 v8; v10 = compare eq v9, object72
      => v8 = class_of v6; v9 = compare eq v8, c72; return v9
    v8 = class_of v6; v9 = load immutable ref metadata+28 v8; v10 = load immutable int c16+8 v9
      => v8 = class_of v6; return v8
    v8 = load immutable ref metadata+28 c72
      => return object72
    v8 = new_array_of_class c104, v0 [pc 0]
      => v8 = new_array c104 ref v0 [pc 0]; return v8
    v8 = new_array_of_class v1, v0 [pc 0]; v9 = length v8
      => v8 = new_array_of_class v1, v0 [pc 0]; return v0
    ");
}

#[test]
fn raw_accesses_find_their_fields_and_elements() {
    let cases = "
        v8: ref{c80} = refine v6; v9 = refine 8L; v10 = fetch_add volatile int raw v8, v9, 1
        v8: ref{c120} = refine v6; v9 = and v0, 7; v10: long = convert v9; v11 = shl v10, 3; v12 = add v11, 16L; v13 = load long raw v8, v12
        v8: ref{c112} = refine v6; store int raw v8, 19L, v0";
    assert_snapshot!(TYPES.rewrite(cases), @"
    v8: ref{c80} = refine v6; v9 = refine 8L; v10 = fetch_add volatile int raw v8, v9, 1
      => v8: ref{c80} = refine v6; v9 = fetch_add volatile int c72+8 v8, 1; return v9
    v8: ref{c120} = refine v6; v9 = and v0, 7; v10: long = convert v9; v11 = shl v10, 3; v12 = add v11, 16L; v13 = load long raw v8, v12
      => v8: ref{c120} = refine v6; v9 = and v0, 7; v10 = refine v9; v11 = load long element v8, v10; return v11
    v8: ref{c112} = refine v6; store int raw v8, 19L, v0
      => v8: ref{c112} = refine v6; v9 = refine 3; store int bytes v8, v9, v0; return v8
    ");
}

#[test]
fn raw_accesses_that_fit_no_field_or_element_stay() {
    let cases = "
        v8 = load int raw v6, 8L
        v8: ref{c72} = refine v6; v9 = load short raw v8, 8L
        v8: ref{c120} = refine v6; v9 = load long raw v8, 20L
        v8: ref{c120} = refine v6; v9 = load int raw v8, 16L
        v8: ref{c112} = refine v6; v9: long = convert v0; v10 = add v9, 16L; v11 = load int raw v8, v10";
    TYPES.assert_kept(cases);
}

#[test]
fn a_raw_store_anywhere_in_a_byte_array_changes_only_bytes() {
    assert_snapshot!(TYPES.rewrite("v8: ref{c112} = refine v6; store int raw v8, v2, v0"), @"
    v8: ref{c112} = refine v6; store int raw v8, v2, v0
      => v8: ref{c112} = refine v6; store int raw_bytes v8, v2, v0; return v8
    ");
    let cases = "
        v8: ref{c120} = refine v6; store int raw v8, v2, v0
        v8: ref{c112} = refine v6; store ref raw v8, v2, v7";
    TYPES.assert_kept(cases);
}

#[test]
fn an_instance_test_of_a_merge_is_decided_if_each_path_decides_it() {
    let merged = |first: &str, second: &str| {
        let case = format!(
            "branch eq v0, 0 -> b1, b2; b1:; v8: ref{{{first}}} = refine v6; jump -> b3; \
             b2:; v9: ref{{{second}}} = refine v7; jump -> b3; \
             b3 <- b1, b2:; v10 = phi v8, v9; v11 = instance_of c72/display52 v10"
        );
        TYPES.after(TYPES.1, &case)
    };
    assert_snapshot!(merged("non_null c80", "c88"), @"
    branch eq v0, 0 -> b1, b2; b1:; jump -> b3; b2:; jump -> b3; b3 <- b1, b2:; v8 = phi 1, 0; return v8
    ");
    assert!(merged("c80", "c88").contains("instance_of"), "the square may be null");
    assert!(merged("non_null c80", "non_null").contains("instance_of"));
}

#[test]
fn what_is_known_of_an_object_settles_its_checks_class_and_length() {
    let cases = "
        v8 = new c80 size16 [pc 0]; v9 = check_null v8 [pc 1]; v10 = class_of v9
        v8: ref{c80} = refine v6; v9 = check_cast c72/display52 v8 [pc 0]
        v8 = check_cast c72/display52 null [pc 0]
        v8: ref{c72} = refine object1
        v8 = new_array_of_class v1, v0 [pc 0]; v9 = class_of v8
        v8 = new_array c120 long v0 [pc 0]; v9 = length v8
        initialize c80 [pc 0]";
    assert_snapshot!(TYPES.rewrite(cases), @"
    v8 = new c80 size16 [pc 0]; v9 = check_null v8 [pc 1]; v10 = class_of v9
      => return c80
    v8: ref{c80} = refine v6; v9 = check_cast c72/display52 v8 [pc 0]
      => v8: ref{c80} = refine v6; return v8
    v8 = check_cast c72/display52 null [pc 0]
      => return null
    v8: ref{c72} = refine object1
      => return object1
    v8 = new_array_of_class v1, v0 [pc 0]; v9 = class_of v8
      => v8 = new_array_of_class v1, v0 [pc 0]; return v1
    v8 = new_array c120 long v0 [pc 0]; v9 = length v8
      => v8 = new_array c120 long v0 [pc 0]; return v0
    initialize c80 [pc 0]
      => return
    ");
}

#[test]
fn what_is_not_known_is_still_asked() {
    let cases = "
        v8: ref{c72} = refine v6; v9 = check_null v8 [pc 0]
        v8: ref{non_null c72} = refine v6; v9 = class_of v8
        v8: ref{non_null c120} = refine v6; v9 = length v8
        initialize c128 [pc 0]";
    TYPES.assert_kept(cases);
}
