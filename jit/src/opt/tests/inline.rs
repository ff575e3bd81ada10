use insta::assert_snapshot;

use crate::opt::{inline, simplify};
use crate::testing::{TestProgram, built, diff_in, full};
use crate::{Context, Options, Request, Tier, optimize};

const SHAPES: &str = "
    class c56 LSized; interface
      method m57 sides()I abstract
    class c64 LShape; abstract implements LSized;
      method m65 sides()I abstract
      method m66 kind()I registers 2
        const/4 v0, 7
        return v0
    class c72 LSquare; extends LShape;
      method m73 sides()I registers 2
        const/4 v0, 4
        return v0
    class c80 LTriangle; extends LShape;
      method m81 sides()I registers 2
        const/4 v0, 3
        return v0
    class c88 LProblem;
    class c200 LMain;
      method m201 divide(II)I static registers 2
        div-int v0, v0, v1
        return v0
      method m202 fail(LProblem;)V static registers 1
        throw v0
      method m203 kept()V static dont_inline registers 0
        return-void
      method m204 link(IILjava/lang/Object;)I static linker
      method m205 square()LShape; static registers 1
        const v0, 100001
        const v0, 100002
        const v0, 100003
        const v0, 100004
        new-instance v0, LSquare;
        return-object v0
    object1 c8 links m201";

fn program(method: &str) -> String {
    format!("{SHAPES}\nmethod m100 {method}")
}

fn graph(method: &str) -> String {
    built(&program(method), full(100), &[inline::PASS, simplify::PASS])
}

fn sides(profile: &str) -> String {
    format!(
        "count(LSized;)I static registers 1
          invoke-interface {{v0}}, LSized;->sides()I   # {profile}
          move-result v0
          return v0"
    )
}

#[test]
fn an_inlined_check_has_its_callers_frame_without_the_arguments() {
    let method = "average(III)I static registers 3
          invoke-static {v0, v1}, LMain;->divide(II)I
          move-result v0
          add-int v0, v0, v2
          return v0";
    assert_snapshot!(graph(method), @"
    b0(v0: int, v1: int, v2: int):
      v3 = check_nonzero v1 [m201 pc 0: v0, v1 | pc 0: r2=v2]
      v4 = div v0, v3
      v5 = add v4, v2
      return v5
    ");
}

#[test]
fn a_method_that_nothing_overrides_needs_no_guard_and_an_overridden_one_stays_virtual() {
    let method = "both(LShape;)I static registers 2
          invoke-virtual {v1}, LShape;->kind()I
          move-result v0
          invoke-virtual {v1}, LShape;->sides()I
          return v0";
    assert_snapshot!(graph(method), @"
    b0(v0: ref{c64}):
      v1 = check_null v0 [pc 0: r1=v0]
      v2: int = call m65 slot0 v1 [pc 4: 7; v0]
      return 7
    ");
}

#[test]
fn one_receiver_class_is_a_check() {
    assert_snapshot!(graph(&sides("c72 100")), @"
    b0(v0: ref):
      v1 = check_null v0 [pc 0: ; v0]
      v2 = check_class c72 v1 [pc 0: ; v0]
      return 4
    ");
}

#[test]
fn two_receiver_classes_are_a_branch_and_a_check_with_the_commoner_first() {
    assert_snapshot!(graph(&sides("c72 25 c80 75")), @"
    b0(v0: ref):
      v1 = check_null v0 [pc 0: ; v0]
      v2 = class_of v1
      branch eq v2, c80 -> b2 @0.75, b3 @0.25
    b2:
      jump -> b4
    b3:
      v3 = check_class c72 v1 [pc 0: ; v0]
      jump -> b4
    b4 <- b2, b3:
      v4 = phi 3, 4
      return v4
    ");
}

#[test]
fn a_guess_that_has_failed_falls_back_on_the_call() {
    assert_snapshot!(graph(&sides("c72 100 !receiver")), @"
    b0(v0: ref):
      v1 = check_null v0 [pc 0: ; v0]
      v2 = class_of v1
      branch eq v2, c72 -> b2, b3 @0.01
    b2:
      jump -> b4
    b3:
      v3: int = call m57 interface c56 key56 slot0 v1 [pc 0: ; v0]
      jump -> b4
    b4 <- b2, b3:
      v4 = phi 4, v3
      return v4
    ");
}

#[test]
fn many_receiver_classes_stay_a_call() {
    assert_snapshot!(graph(&sides("c72 2 c80 2 0 0 0 0 0 0 0 0 0 0 0 0 96")), @"
    b0(v0: ref):
      v1 = check_null v0 [pc 0: ; v0]
      v2: int = call m57 interface c56 key56 slot0 v1 [pc 0: ; v0]
      return v2
    ");
}

#[test]
fn a_receiver_that_inlining_makes_known_overrules_the_profile() {
    let method = "made()I static registers 1
          invoke-static {}, LMain;->square()LShape;
          move-result-object v0
          invoke-virtual {v0}, LShape;->sides()I   # c80 100
          move-result v0
          return v0";
    assert_snapshot!(graph(method), @"
    b0():
      return 4
    ");
}

#[test]
fn a_throw_in_an_inlined_method_jumps_to_the_callers_handler() {
    let method = "attempt(LProblem;)I static registers 2
        :start
          invoke-static {v1}, LMain;->fail(LProblem;)V   # !exception
        :end
          const/4 v0, 0
          return v0
        :handler
          const/4 v0, 1
          return v0
          catch LProblem; :start :end :handler";
    assert_snapshot!(graph(method), @"
    b0(v0: ref{c88}):
      v1 = check_null v0 [m202 pc 0: v0 | pc 0 try]
      return 1
    ");
}

#[test]
fn a_linker_with_a_constant_member_is_a_call_of_that() {
    let method = "halve(I)I static registers 3
          const/4 v0, 1
          const-string v1, object1
          invoke-static {v2, v0, v1}, LMain;->link(IILjava/lang/Object;)I
          move-result v0
          return v0";
    assert_snapshot!(graph(method), @"
    b0(v0: int):
      return v0
    ");
}

#[test]
fn quick_code_profiles_the_receiver_and_guesses_nothing() {
    let request = Request { tier: Tier::Quick, ..full(100) };
    assert_snapshot!(built(&program(&sides("c72 100")), request, &[]), @"
    b0(v0: ref):
      count_to_limit @1000000 @1000008 [pc 0: v0]
      v1 = check_null v0 [pc 0: ; v0]
      profile_receiver @1000100 v1
      v2: int = call m57 interface c56 key56 slot0 v1 [pc 0: ; v0]
      return v2
    ");
}

#[test]
fn the_log_gives_each_decision_its_reason() {
    let method = "recur(I)V static registers 1
          invoke-static {}, LMain;->kept()V
          if-eqz v0, :done   # 9990 10
          invoke-static {}, LMain;->square()LShape;
        :done
          invoke-static {v0}, LMain;->recur(I)V
          return-void";
    let (program, options) =
        (TestProgram::new(&program(method)), Options { log_inlining: true, ..Options::default() });
    let cx = Context::new(&program, &options, Tier::Full);
    optimize(&cx, full(100)).unwrap();
    assert_snapshot!(cx.into_report().decisions.join("\n"), @"
    inlined Main.recur at Main.recur@8: trivial
      inlined Main.recur at Main.recur@8: trivial
    kept the call of Main.kept at Main.recur@0: @DontInline
      kept the call of Main.kept at Main.recur@0: @DontInline
        kept the call of Main.kept at Main.recur@0: @DontInline
        kept the call of Main.recur at Main.recur@8: recursive
    kept the call of Main.square at Main.recur@5: cold
      kept the call of Main.square at Main.recur@5: cold
        kept the call of Main.square at Main.recur@5: cold
    ");
}

#[test]
fn what_a_lambda_captured_is_known_but_not_what_a_mutable_field_holds() {
    let classes = "class c64 LLambda;\n field captured:I trusted\n field count:I";
    let before = "
        b0(v0: int):
          v1 = new c64 size16 [pc 0]
          store int c64+8 v1, v0
          store int c64+12 v1, v0
          call m16 v1 [pc 2]
          v2 = load immutable int c64+8 v1
          v3 = load int c64+12 v1
          v4 = xor v2, v3
          return v4";
    assert_snapshot!(diff_in(classes, &[simplify::PASS], before), @"
      b0(v0: int):
        v1 = new c64 size16 [pc 0]
        store int c64+8 v1, v0
        store int c64+12 v1, v0
        call m16 v1 [pc 2]
    -   v2 = load immutable int c64+8 v1
        v3 = load int c64+12 v1
    -   v4 = xor v2, v3
    +   v4 = xor v0, v3
        return v4
    ");
}

#[test]
fn a_hot_call_tests_for_each_of_several_classes_but_a_rare_one() {
    let more = "
        class c96 LPentagon; extends LShape;
          method m97 sides()I registers 2
            const/4 v0, 5
            return v0
        class c104 LHexagon; extends LShape;
          method m105 sides()I registers 2
            const/4 v0, 6
            return v0";
    let declared = format!("{}{more}", program(&sides("c72 20 c80 60 c104 2 c96 18")));
    assert_snapshot!(built(&declared, full(100), &[inline::PASS, simplify::PASS]), @"
    b0(v0: ref):
      v1 = check_null v0 [pc 0: ; v0]
      v2 = class_of v1
      branch eq v2, c80 -> b2 @0.6, b3 @0.39999998
    b2:
      jump -> b8
    b3:
      v3 = class_of v1
      branch eq v3, c72 -> b4 @0.2, b5 @0.19999997
    b4:
      jump -> b8
    b5:
      v4 = class_of v1
      branch eq v4, c96 -> b6 @0.18, b7 @0.019999966
    b6:
      jump -> b8
    b7:
      v5: int = call m57 interface c56 key56 slot0 v1 [pc 0: ; v0]
      jump -> b8
    b8 <- b2, b4, b6, b7:
      v6 = phi 3, 4, 5, v5
      return v6
    ");
}
