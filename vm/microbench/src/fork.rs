//! One fork: sets a benchmark up in a fresh VM, warms it up, and measures it.

use std::time::{Duration, Instant};

use dalvik_analysis::{Mapping, read_value};
use dalvik_api::{Class, Error, Result, Statistics, TypedMethod, Value, Vm};
use dalvik_engine::inside::{InsideClass, InsideVm};

use super::driver::{self, BLACKHOLE};
use super::plan::{Benchmark, Edge, Level, Source};
use super::results::{Fork, Iteration};
use super::{Observer, Stage};

/// The JIT has settled once it has done nothing for this many iterations in a row.
const QUIET_ITERATIONS: u32 = 3;
const LONGEST_WARMUP: Duration = Duration::from_secs(10);
/// A run of the loop is made long enough to hide its start and end, and short enough not to overrun an iteration.
const SHORTEST_BATCH: Duration = Duration::from_millis(1);
const LONGEST_BATCH: Duration = Duration::from_millis(8);

pub fn run(vm: &Vm, benchmark: &Benchmark, observer: &mut dyn Observer) -> Result<Fork> {
    let driver = vm.class(&driver::class_name(benchmark))?;
    let mut trial = Trial { vm, benchmark, run: driver.method("run")?.typed()?, driver, batch: 1 };
    trial.make_arguments()?;
    trial.run_fixtures(Edge::Before, Level::Trial)?;
    let (warmup_iterations, has_settled) = trial.warm_up(observer)?;

    let (schedule, profile) = (&benchmark.schedule, observer.profile());
    let measure = |number| {
        let iteration = trial.iterate(schedule.iteration_time)?;
        observer.end_iteration(Stage::Measured(number, schedule.iterations), &iteration);
        Ok(iteration)
    };
    let measure_all = || (1..=schedule.iterations).map(measure).collect::<Result<_>>();
    let iterations = match profile {
        Some(profile) => profile.sample_during(vm, &Mapping::default(), measure_all)??,
        None => measure_all()?,
    };
    trial.run_fixtures(Edge::After, Level::Trial)?;
    Ok(Fork { warmup_iterations, has_settled, iterations })
}

struct Trial<'a> {
    vm: &'a Vm,
    benchmark: &'a Benchmark,
    driver: Class,
    /// Makes that many calls, and returns the nanoseconds that they took.
    run: TypedMethod<(i64,), i64>,
    batch: i64,
}

impl Trial<'_> {
    fn make_arguments(&self) -> Result<()> {
        let (vm, benchmark) = (self.vm, self.benchmark);
        let set = |source, value: Value| self.driver.field(&driver::field_name(source))?.set(None, value);
        set(Source::Blackhole, vm.class(BLACKHOLE)?.new_object(&[Value::Null])?.into())?;
        for (index, (wanted, text)) in benchmark.given.iter().enumerate() {
            set(Source::Given(index), read_value(vm, wanted, text)?)?;
        }
        for (index, state) in benchmark.states.iter().enumerate() {
            let class = vm.class(&state.class)?;
            let object = class.new_object(&[])?;
            for name in &state.parameters {
                let field = class.field(name)?;
                let value = read_value(vm, &field.type_name(), &benchmark.parameters[name])?;
                field.set((!field.is_static()).then_some(&object), value)?;
            }
            set(Source::State(index), object.into())?;
        }
        Ok(())
    }

    fn run_fixtures(&self, edge: Edge, level: Level) -> Result<()> {
        for call in self.benchmark.fixtures(edge, level) {
            let arguments = call
                .arguments
                .iter()
                .map(|&source| self.driver.field(&driver::field_name(source))?.get(None));
            let named = &call.method;
            let method = self
                .vm
                .find_class(&named.class)?
                .and_then(|class| class.find_method(&named.name, &named.proto.0));
            let method = method.ok_or_else(|| Error::NotFound(format!("this fork has no method {named}")))?;
            method.call(&arguments.collect::<Result<Vec<_>>>()?)?;
        }
        Ok(())
    }

    /// Returns how many iterations it took, and whether the JIT had nothing left to do at the end.
    fn warm_up(&mut self, observer: &mut dyn Observer) -> Result<(u32, bool)> {
        let work = |statistics: &Statistics| {
            statistics.compiled_methods + statistics.osr_compilations + statistics.deoptimizations
        };
        let (schedule, started) = (&self.benchmark.schedule, Instant::now());
        let (mut done, mut quiet, mut before) = (0, 0, self.vm.statistics());
        let is_enough = |done, quiet| match schedule.warmup_iterations {
            Some(count) => done >= count,
            None => quiet >= QUIET_ITERATIONS || started.elapsed() > LONGEST_WARMUP,
        };
        while !is_enough(done, quiet) {
            let iteration = self.iterate(schedule.warmup_time)?;
            let after = self.vm.statistics();
            quiet =
                if work(&after) == work(&before) && after.pending_compilations == 0 { quiet + 1 } else { 0 };
            (done, before) = (done + 1, after);
            observer.end_iteration(Stage::WarmUp(done), &iteration);
        }
        // One long iteration has both the JIT's work and the quiet after it.
        Ok((done, quiet > 0 || done == 1 && before.pending_compilations == 0))
    }

    fn iterate(&mut self, time: Duration) -> Result<Iteration> {
        self.run_fixtures(Edge::Before, Level::Iteration)?;
        let (allocated, started) = (self.vm.statistics().allocated_bytes, Instant::now());
        let (mut calls, mut nanoseconds) = (0, 0);
        while calls == 0 || started.elapsed() < time {
            let batch_started = Instant::now();
            nanoseconds += self.run.call((self.batch,))?;
            calls += self.batch;
            match batch_started.elapsed() {
                took if took < SHORTEST_BATCH => self.batch = self.batch.saturating_mul(2),
                took if took > LONGEST_BATCH => self.batch = (self.batch / 2).max(1),
                _ => {}
            }
        }
        let bytes = self.vm.statistics().allocated_bytes - allocated;
        self.run_fixtures(Edge::After, Level::Iteration)?;
        let operations = calls as f64 * f64::from(self.benchmark.operations_per_call);
        Ok(Iteration { nanoseconds: nanoseconds as f64 / operations, bytes: bytes as f64 / operations })
    }
}
