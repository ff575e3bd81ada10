//! Golden tests of the rules. A case is one block, whose instructions `;` separates, and which returns its last
//! value. `v0` and `v1` are `int`s, `v2` and `v3` `long`s, `v4` a `float`, `v5` a `double`, `v6` and `v7` references.

mod arithmetic;
mod conditions;
mod edges;
mod library;
mod random;
mod reference;
mod types;

use crate::ir::Printer;
use crate::opt::{Pass, dead_code, simplify};
use crate::testing::TestProgram;
use crate::{Context, Options, Tier};

const HEADING: &str = "b0(v0: int, v1: int, v2: long, v3: long, v4: float, v5: double, v6: ref, v7: ref):";

struct Cases(&'static str, &'static [Pass]);

const SIMPLIFY: Cases = Cases("", &[simplify::PASS]);
const LATE: Cases = Cases("", &[simplify::LATE]);

impl Cases {
    const fn within(self, declarations: &'static str) -> Self {
        Self(declarations, self.1)
    }

    fn after(&self, passes: &[Pass], case: &str) -> String {
        let result = case
            .split("; ")
            .filter_map(|line| line.split([' ', ':']).next().filter(|name| name.starts_with('v')))
            .last();
        let program = TestProgram::new(self.0);
        let mut graph = program.parse(&format!(
            "{HEADING}\n{}\nreturn {}",
            case.replace("; ", "\n"),
            result.unwrap_or("")
        ));
        let options = Options { check: true, ..Options::default() };
        let cx = Context::new(&program, &options, Tier::Full);
        passes.iter().chain([&dead_code::PASS]).for_each(|&pass| cx.run(pass, &mut graph));
        let text = Printer::new(&graph).renumbered_from(8).to_string();
        text.lines().skip(1).map(str::trim).collect::<Vec<_>>().join("; ")
    }

    /// Each line, with what it becomes.
    fn rewrite(&self, cases: &str) -> String {
        let cases = cases.trim().lines().map(str::trim);
        cases.map(|case| format!("{case}\n  => {}\n", self.after(self.1, case))).collect()
    }

    #[track_caller]
    fn assert_kept(&self, cases: &str) {
        for case in cases.trim().lines().map(str::trim) {
            assert_eq!(self.after(self.1, case), self.after(&[], case));
        }
    }
}
