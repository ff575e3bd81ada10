//! The inliner's verdicts, by the size of the callee, the heat of the call, and what it is passed.

use insta::assert_snapshot;

use crate::testing::{TestProgram, full};
use crate::{Context, Options, Request, Tier, optimize};

const CLASSES: &str = "
    class c64 LCell;
    class c72 LLambda; final synthetic
    class c80 LFinalized; finalizer
    class c200 LMain;";
const CALL: &str = "invoke-static {v0}, LMain;->callee(Ljava/lang/Object;)V\n";

fn decisions(methods: &str, tier: Tier) -> Vec<String> {
    let program = TestProgram::new(&format!("{CLASSES}\n{methods}"));
    let options = Options { log_inlining: true, ..Options::default() };
    let cx = Context::new(&program, &options, tier);
    optimize(&cx, Request { tier, ..full(100) }).unwrap();
    cx.into_report().decisions
}

/// The verdicts on `count` calls of a method of `size` code units, which are made in `percent` of the runs and
/// are passed a new object of `class`, or null.
fn verdicts(size: usize, modifiers: &str, percent: f32, class: Option<&str>, count: usize) -> String {
    let (padding, calls) = ("nop\n".repeat(size - 1), CALL.repeat(count));
    let argument = class.map_or("const/4 v0, 0".to_owned(), |class| format!("new-instance v0, {class}"));
    let reached = (percent * 100.0) as u32;
    let methods = format!(
        "method m101 callee(Ljava/lang/Object;)V static {modifiers} registers 1
           {padding} return-void
         method m100 caller(I)V static registers 2
           if-eqz v1, :done   # {} {reached}
           {argument}
           {calls}
         :done
           return-void",
        10_000 - reached
    );
    let decisions = decisions(&methods, Tier::Full);
    let reasons =
        decisions.iter().filter_map(|line| Some((line.split(' ').next()?, line.split_once(": ")?.1)));
    reasons.map(|(outcome, reason)| format!("{outcome}: {reason}")).collect::<Vec<_>>().join("; ")
}

#[test]
fn the_hotter_a_call_the_larger_its_callee_may_be() {
    let cases = [10, 30, 100, 250, 300]
        .into_iter()
        .flat_map(|size| [0.5, 2.0, 15.0, 90.0].map(|percent| (size, percent)));
    let lines = cases.map(|(size, percent)| {
        format!("{size} units at {percent}%, {}\n", verdicts(size, "", percent, None, 1))
    });
    assert_snapshot!(lines.collect::<String>(), @"
    10 units at 0.5%, inlined: trivial
    10 units at 2%, inlined: trivial
    10 units at 15%, inlined: trivial
    10 units at 90%, inlined: trivial
    30 units at 0.5%, kept: cold
    30 units at 2%, kept: too large for its heat
    30 units at 15%, inlined: small
    30 units at 90%, inlined: small
    100 units at 0.5%, kept: cold
    100 units at 2%, kept: too large for its heat
    100 units at 15%, inlined: hot
    100 units at 90%, inlined: hot
    250 units at 0.5%, kept: cold
    250 units at 2%, kept: too large for its heat
    250 units at 15%, kept: too large for its heat
    250 units at 90%, inlined: hot
    300 units at 0.5%, kept: cold
    300 units at 2%, kept: too large
    300 units at 15%, kept: too large
    300 units at 90%, kept: too large
    ");
}

#[test]
fn the_librarys_annotations_overrule_size_and_heat() {
    assert_eq!(verdicts(400, "force_inline", 0.5, None, 1), "inlined: @ForceInline");
    assert_eq!(verdicts(2, "dont_inline", 90.0, None, 1), "kept: @DontInline");
}

#[test]
fn a_callee_whose_own_code_is_long_stays_a_call() {
    assert_eq!(verdicts(100, "code_size 5000", 90.0, None, 1), "kept: compiled to long code already");
}

#[test]
fn a_new_object_has_its_calls_inlined_until_its_budget_is_spent_and_a_lambda_has_no_budget() {
    let lines = ["LCell;", "LLambda;", "LFinalized;"]
        .map(|class| verdicts(250, "", 5.0, Some(class), 5).replace("; ", "\n"));
    assert_snapshot!(lines.join("\n\n"), @"
    inlined: takes a new object
    inlined: takes a new object
    inlined: takes a new object
    inlined: takes a new object
    kept: too large for its heat

    inlined: takes a lambda
    inlined: takes a lambda
    inlined: takes a lambda
    inlined: takes a lambda
    inlined: takes a lambda

    kept: too large for its heat
    kept: too large for its heat
    kept: too large for its heat
    kept: too large for its heat
    kept: too large for its heat
    ");
}

#[test]
fn a_chain_of_calls_is_followed_only_so_deep() {
    let padding = "nop\n".repeat(20);
    let link = |depth| {
        format!(
            "method m{} level{depth}()V static registers 0
               {padding} invoke-static {{}}, LMain;->level{}()V
               return-void\n",
            100 + depth,
            depth + 1
        )
    };
    let decisions = decisions(&(0..30).map(link).collect::<String>(), Tier::Full);
    assert_eq!(decisions.len(), 17);
    assert_eq!(decisions[16].trim(), "kept the call of Main.level17 at Main.level16@20: too deep");
}

#[test]
fn quick_code_inlines_only_what_is_trivial() {
    let methods = |size: usize| {
        format!(
            "method m101 callee(Ljava/lang/Object;)V static force_inline registers 1
               {} return-void
             method m100 caller(Ljava/lang/Object;)V static registers 1
               {CALL} return-void",
            "nop\n".repeat(size)
        )
    };
    assert_eq!(decisions(&methods(5), Tier::Quick), ["inlined Main.callee at Main.caller@0: trivial"]);
    assert_eq!(decisions(&methods(20), Tier::Quick), [""; 0]);
}
