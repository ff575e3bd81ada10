use insta::assert_snapshot;

use super::graph;

fn division(profile: &str) -> String {
    graph(&format!(
        "divide(II)I static registers 2
        :start
          div-int v0, v0, v1   # {profile}
        :end
          return v0
        :handler
          neg-int v0, v0
          return v0
          catch all :start :end :handler"
    ))
}

#[test]
fn a_check_that_never_failed_deoptimizes_and_its_handler_is_not_compiled() {
    assert_snapshot!(division(""), @"
    b0(v0: int, v1: int):
      v2 = check_nonzero v1 [pc 0 try: v0, v1]
      v3 = div v0, v2
      return v3
    ");
}

#[test]
fn a_check_that_has_failed_jumps_to_a_handler_that_sees_the_old_registers() {
    assert_snapshot!(division("!zero"), @"
    b0(v0: int, v1: int):
      branch ne v1, 0 -> b1, b2 @0.01
    b1:
      v2 = refine v1
      v3 = div v0, v2
      return v3
    b2:
      v4 = neg v0
      return v4
    ");
}

#[test]
fn the_class_of_a_failed_checks_exception_picks_its_handler() {
    let caught_as = |class: &str| {
        graph(&format!(
            "divide(II)I static registers 2
            :start
              div-int v0, v0, v1   # !zero
            :end
              return v0
            :handler
              neg-int v0, v0
              return v0
              catch {class} :start :end :handler"
        ))
    };
    assert_eq!(caught_as("Ljava/lang/ArithmeticException;"), division("!zero"));
    let uncaught = caught_as("LProblem;");
    assert!(uncaught.contains("new_exception division") && !uncaught.contains("neg"), "{uncaught}");
}

#[test]
fn a_call_that_has_thrown_gets_a_landing_pad_that_passes_other_exceptions_on() {
    let method = "attempt()LProblem; static registers 1
        :start
          invoke-static {}, LPoint;->work()V   # !exception
        :end
          const/4 v0, 0
          return-object v0
        :handler
          move-exception v0
          return-object v0
          catch LProblem; :start :end :handler";
    assert_snapshot!(graph(method), @"
    b0():
      call m65 [pc 0 try]
      try -> b1, b2 @0.01
    b1:
      return null
    b2:
      v0 = caught_exception
      v1 = instance_of c80/display52 v0
      branch ne v1, 0 -> b3, b4 @0.25
    b3:
      v2: ref{c80} = refine v0
      return v2
    b4:
      throw v0 [pc 0]
    ");
}

#[test]
fn a_handler_that_covers_itself_is_a_loop_that_polls_after_its_move() {
    let method = "retry(LProblem;)V static registers 1
        :start
          throw v0
        :handler
          move-exception v0
          throw v0
        :end
          catch all :start :end :handler";
    assert_snapshot!(graph(method), @"
    b0(v0: ref{c80}):
      v1 = check_null v0 [pc 0 try: v0]
      jump -> b1
    b1 <- b0, b1:
      poll [pc 2 try: v1]
      v2 = check_null v1 [pc 2 try: v1]
      jump -> b1
    ");
}
