//! Class inlining together with the inliner, from bytecode: the roots, and the calls that use them.

use insta::assert_snapshot;

use crate::opt::{class_inline, inline, simplify};
use crate::testing::{built, full};

const CLASSES: &str = "
    class c56 LStep; interface
      method m57 apply(I)I abstract
    class c64 LTwice; final synthetic implements LStep;
      field INSTANCE:LStep; static trusted
      field replaceable:LStep; static
      method m65 apply(I)I registers 2
        add-int v1, v1, v1
        return v1
    object1 c64
    object64 +256=object1 +260=object1
    class c72 LBase;
      field total:I
      method m73 <init>(I)V registers 2
        invoke-direct {v0}, Ljava/lang/Object;-><init>()V
        iput v1, v0, LBase;->total:I
        return-void
    class c80 LSum; extends LBase; implements LStep;
      field next:LStep;
      method m81 <init>(I)V registers 2
        invoke-direct {v0, v1}, LBase;-><init>(I)V
        return-void
      method m82 plus(I)LSum; registers 3
        iget v0, v1, LBase;->total:I
        add-int v0, v0, v2
        iput v0, v1, LBase;->total:I
        return-object v1
      method m83 apply(I)I registers 3
        iget v0, v1, LBase;->total:I
        xor-int v0, v0, v2
        return v0
    class c88 LLate; uninitialized
    class c200 LMain;
      method m201 ignore(Ljava/lang/Object;)V static registers 1
        return-void
      method m202 keep(Ljava/lang/Object;)V static dont_inline registers 1
        return-void";

fn graph(code: &str) -> String {
    let program = format!("{CLASSES}\nmethod m100 run(I)I static registers 3\n{code}");
    built(&program, full(100), &[inline::PASS, class_inline::PASS, simplify::PASS])
}

fn applied(field: &str) -> String {
    graph(&format!(
        "sget-object v0, LTwice;->{field}:LStep;
         invoke-interface {{v0, v2}}, LStep;->apply(I)I
         move-result v0
         return v0"
    ))
}

#[test]
fn a_singleton_is_neither_loaded_nor_called() {
    assert_snapshot!(applied("INSTANCE"), @"
    b0(v0: int):
      v1 = add v0, v0
      return v1
    ");
}

#[test]
fn a_static_field_that_may_change_is_no_root() {
    assert_snapshot!(applied("replaceable"), @"
    b0(v0: int):
      v1 = load ref c64+260 object64
      v2 = check_null v1 [pc 2: ; v1, r2=v0]
      v3: int = call m57 interface c56 key56 slot0 v2, v0 [pc 2: ; v1, r2=v0]
      return v3
    ");
}

fn chained(helper: &str) -> String {
    graph(&format!(
        "new-instance v0, LSum;
         invoke-direct {{v0, v2}}, LSum;-><init>(I)V
         const/4 v1, 5
         invoke-virtual {{v0, v1}}, LSum;->plus(I)LSum;
         move-result-object v0
         invoke-static {{v0}}, LMain;->{helper}(Ljava/lang/Object;)V
         if-eqz v0, :none
         check-cast v0, LStep;
         invoke-interface {{v0, v2}}, LStep;->apply(I)I
         move-result v2
       :none
         return v2"
    ))
}

#[test]
fn constructors_a_method_that_returns_this_and_one_that_ignores_it_leave_no_object() {
    assert_snapshot!(chained("ignore"), @"
    b0(v0: int):
      v1 = add v0, 5
      v2 = xor v1, v0
      return v2
    ");
}

#[test]
fn a_call_that_is_not_inlined_gets_the_object() {
    assert_snapshot!(chained("keep"), @"
    b0(v0: int):
      v1 = new c80 size16 [pc 0: r2=v0]
      store int c72+8 v1, v0
      v2 = load int c72+8 v1
      v3 = add v2, 5
      store int c72+8 v1, v3
      call m202 v1 [pc 10: v1, r2=v0]
      v4 = load int c72+8 v1
      v5 = xor v4, v0
      return v5
    ");
}

#[test]
fn removing_an_object_makes_the_one_in_it_a_known_receiver_which_goes_too() {
    let code = "
        new-instance v0, LSum;
        invoke-direct {v0, v2}, LSum;-><init>(I)V
        new-instance v1, LSum;
        invoke-direct {v1, v2}, LSum;-><init>(I)V
        iput-object v0, v1, LSum;->next:LStep;
        iget-object v0, v1, LSum;->next:LStep;
        const/4 v1, 3
        invoke-interface {v0, v1}, LStep;->apply(I)I
        move-result v0
        return v0";
    assert_snapshot!(graph(code), @"
    b0(v0: int):
      v1 = xor v0, 3
      return v1
    ");
}

#[test]
fn a_removed_object_still_initializes_its_class() {
    assert_snapshot!(graph("new-instance v0, LLate;\n return v2"), @"
    b0(v0: int):
      initialize c88 [pc 0: r2=v0]
      return v0
    ");
}
