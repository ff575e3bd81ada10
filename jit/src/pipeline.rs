//! One compilation, from DEX to machine code.

use dalvik_abi::code::MachineCode;

use crate::ir::Graph;
use crate::{Context, Options, Program, Report, Request, Tier, builder, opt, x64};

#[derive(Clone, Debug)]
pub struct Compiled {
    pub code: MachineCode,
    pub report: Report,
}

/// Why a method stays in the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Declined {
    #[error("it has no code, or that has not been verified")]
    NoCode,
    #[error("it has more than {} code units", builder::MOST_CODE_UNITS)]
    TooLarge,
    #[error("no block starts at {pc:#x}, where the interpreter is to enter")]
    NoSuchLoop { pc: u32 },
}

pub fn compile(program: &dyn Program, request: Request, options: &Options) -> Result<Compiled, Declined> {
    let cx = Context::for_request(program, options, request);
    let graph = optimize(&cx, request)?;
    let wanted = x64::Wanted { listing: options.listing, counts: options.measure };
    let x64::Generated { code, listing, fired } =
        cx.timed("back-end", || x64::generate(&graph, &options.back_end, wanted));
    fired.into_iter().for_each(|name| cx.fired(name));
    Ok(Compiled { code, report: Report { listing, ..cx.into_report() } })
}

/// The graph that the back end would be given.
pub fn optimize(cx: &Context, request: Request) -> Result<Graph, Declined> {
    let mut graph = cx.timed("build", || builder::build(cx, request))?;
    cx.inspect("build", &graph);
    let passes = match request.tier {
        Tier::Quick => opt::QUICK,
        Tier::Full => opt::FULL,
    };
    cx.run_enabled(passes, &mut graph);
    opt::LAST.iter().for_each(|&pass| cx.run(pass, &mut graph));
    Ok(graph)
}
