//! Golden tests of the builder. Each compiles `m100`.

mod control;
mod exceptions;
mod objects;

use crate::opt::redundant_phis;
use crate::testing::{built, full};
use crate::{Request, Tier};

const CLASSES: &str = "
    class c64 LPoint;
      field x:I
      field next:LPoint; volatile
      field SCALE:I static trusted
      method m65 work()V static
    object64 +256=3
    class c72 LLate; uninitialized
      field LIMIT:I static trusted
    class c80 LProblem;
    class c88 LSpecial; extends LPoint;
    class c96 [F
    class c104 [LPoint;
    class c112 Ljava/lang/ArithmeticException; library
    class c200 LMain;";

fn graph(method: &str) -> String {
    graph_for(full(100), method)
}

fn quick_graph(method: &str) -> String {
    graph_for(Request { tier: Tier::Quick, ..full(100) }, method)
}

fn graph_for(request: Request, method: &str) -> String {
    built(&format!("{CLASSES}\nmethod m100 {method}"), request, &[redundant_phis::PASS])
}
