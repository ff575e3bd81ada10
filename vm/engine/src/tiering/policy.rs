//! Moves each method between the interpreter, quick code and full code.
//!
//! ```text
//!   interpreter ── warm ──► quick code ── hot ──► full code
//!        │                   │      ▲                 │
//!        └─── a long loop ───┴─► loop entry ──────────┴── a guard fails: profile a little more
//! ```

use std::sync::Arc;
use std::sync::atomic::Ordering::Release;

use dalvik_abi::code::Failure;
use dalvik_core::code::InstalledCode;
use dalvik_core::stack::{CompiledFrame, JavaFrame};
use dalvik_core::{Method, Scope};
use dalvik_jit::{History, Request, Tier};
use smallvec::SmallVec;

use super::hindsight::Hindsight;
use super::settings::Counts;
use super::{Compiler, JitMode, JitSettings, log};
use crate::interpreter::profile::{self, Counter, Counters};

/// The most by which repeated deoptimization multiplies the wait before the next compilation.
const MAX_PATIENCE: u32 = 1024;

/// A method that can be entered at one loop is compiled for another only after this many back edges in a row
/// have missed the first. A dispatch loop has many backward jumps, and soon comes round to any one of them.
const MISSES_BEFORE_ANOTHER_ENTRY: u32 = 200;

pub(super) struct MethodState {
    /// Kept when there is full code, to fall back on.
    quick: Option<Arc<InstalledCode>>,
    full: Option<Arc<InstalledCode>>,
    loops: Vec<Arc<InstalledCode>>,
    pending: Vec<Request>,
    /// The counts at which each setting is due.
    quick_at: Counts,
    full_at: Counts,
    hindsight: Hindsight,
    setbacks: u32,
    loop_misses: u32,
    is_given_up: bool,
}

impl Counts {
    pub(super) fn of(method: &Method) -> Self {
        let counters = Counters::of(method);
        Self { calls: Counter::Invocations.read(counters), edges: Counter::BackEdges.read(counters) }
    }

    /// Loops make a method worth compiling as a whole only if it is called more than once.
    fn reach(self, goal: Self) -> bool {
        self.calls >= goal.calls || self.calls > 1 && self.edges >= goal.edges
    }

    fn after(self, more: Self, times: u32) -> Self {
        Self {
            calls: self.calls.saturating_add(more.calls * times),
            edges: self.edges.saturating_add(more.edges * times),
        }
    }
}

impl MethodState {
    fn new(settings: &JitSettings) -> Self {
        let thresholds = settings.thresholds();
        Self {
            quick: None,
            full: None,
            loops: Vec::new(),
            pending: Vec::new(),
            quick_at: thresholds.quick,
            full_at: thresholds.full,
            hindsight: Hindsight::default(),
            setbacks: 0,
            loop_misses: 0,
            is_given_up: false,
        }
    }

    fn loop_code(&self, pc: Option<u32>) -> Option<&Arc<InstalledCode>> {
        self.loops.iter().find(|code| code.loop_entry == pc)
    }

    fn note_loop(&mut self, pc: Option<u32>) {
        let is_miss = pc.is_some() && !self.loops.is_empty() && self.loop_code(pc).is_none();
        self.loop_misses = if is_miss { self.loop_misses.saturating_add(1) } else { 0 };
    }

    fn is_seeking_entry(&self) -> bool {
        (1..MISSES_BEFORE_ANOTHER_ENTRY).contains(&self.loop_misses)
    }

    /// Whether that setting may come before its threshold.
    fn awaits_early(&self, tier: Tier) -> bool {
        let is_asked = self.pending.iter().any(|request| request.tier == tier);
        let has_code = self.full.is_some() || tier == Tier::Quick && self.quick.is_some();
        self.hindsight.expects(tier) && self.setbacks == 0 && !is_asked && !has_code
    }

    /// The compilations that are due and have not been asked for.
    fn due(
        &self,
        method: &Method,
        counts: Counts,
        at_loop: Option<u32>,
        settings: &JitSettings,
    ) -> SmallVec<[Request; 2]> {
        let request = |tier, loop_entry| Request { method: method.word, loop_entry, tier };
        let mut due = SmallVec::new();
        let is_early = |tier| {
            self.awaits_early(tier)
                && counts.reach(Hindsight::earliest(tier))
                && self.hindsight.has_caught_up(method, tier)
        };
        if self.full.is_none() && settings.full && (counts.reach(self.full_at) || is_early(Tier::Full)) {
            due.push(request(Tier::Full, None));
        } else if self.full.is_none()
            && self.quick.is_none()
            && settings.quick
            && (counts.reach(self.quick_at) || is_early(Tier::Quick))
        {
            due.push(request(Tier::Quick, None));
        }
        // While the whole method is being compiled, the next call may well come before a loop entry would.
        let is_long_loop = counts.edges >= self.full_at.edges
            && (self.full.is_some()
                || counts.edges / counts.calls.max(1) >= settings.thresholds().quick.edges);
        let lacks_entry = self.pending.iter().all(|request| request.loop_entry.is_none())
            && self.loop_code(at_loop).is_none()
            && !self.is_seeking_entry();
        if at_loop.is_some() && settings.loop_entry && is_long_loop && lacks_entry {
            due.push(request(Tier::Full, at_loop));
        }
        due.retain(|request| !self.pending.contains(request));
        due
    }

    /// Asks to hear of the method again when something may be due.
    fn set_limits(&self, method: &Method, settings: &JitSettings) {
        let (counts, thresholds) = (Counts::of(method), settings.thresholds());
        let early = [Tier::Quick, Tier::Full].into_iter().filter(|&tier| self.awaits_early(tier));
        let looks = early.map(|tier| {
            Hindsight::earliest(tier).calls.max(counts.calls.saturating_add(counts.calls / 2 + 1))
        });
        let goals = looks.chain([self.quick_at.calls, self.full_at.calls]);
        let next_goal = goals.filter(|&goal| goal > counts.calls).min();
        let (calls, edges) = match next_goal {
            _ if self.is_given_up => (u32::MAX, u32::MAX),
            Some(goal) => (goal - counts.calls - 1, thresholds.edges_between_looks),
            None => (thresholds.full.calls, thresholds.edges_between_looks),
        };
        Counter::Invocations.raise_limit(Counters::of(method), calls);
        Counter::BackEdges.raise_limit(Counters::of(method), if self.is_seeking_entry() { 0 } else { edges });
    }

    /// Points the method's entrypoint at the best code that it has.
    fn publish(&self, method: &Method) {
        let best = self.full.as_ref().or(self.quick.as_ref());
        let entrypoint = match best {
            _ if let Some(entrypoint) = method.replacement_entrypoint() => entrypoint,
            Some(code) => code.start,
            None => crate::bridge::stubs().interpreter,
        };
        // SAFETY: the cell is the method's own.
        unsafe { method.class().base().cell(method.word) }.entrypoint.store(entrypoint, Release);
    }
}

impl Compiler {
    /// Sets the first limits of a new profile.
    pub(crate) fn start_profile(&self, method: &Method, counters: Counters<'_>) {
        let settings = self.settings_for(method);
        let first = match settings.mode == JitMode::On && method.dex().lessons.has_profile(method.index) {
            true => Hindsight::earliest(Tier::Quick),
            false => settings.thresholds().quick,
        };
        Counter::Invocations.raise_limit(counters, first.calls - 1);
        Counter::BackEdges.raise_limit(counters, first.edges - 1);
    }

    /// A counter of `method` has passed its limit, at the head of a loop if `at_loop` is given. Returns the
    /// code for that loop, if there is some. This may reach a safepoint, but not after it has found the code.
    pub(crate) fn on_hot(
        &self,
        cx: &mut Scope<'_>,
        method: &Method,
        at_loop: Option<u32>,
    ) -> Option<Arc<InstalledCode>> {
        let settings = self.settings_for(method);
        let mut methods = self.methods.lock();
        let state = methods.entry(method.word).or_insert_with(|| MethodState {
            is_given_up: !settings.may_compile(method),
            hindsight: if settings.mode == JitMode::On {
                Hindsight::of(method)
            } else {
                Hindsight::default()
            },
            ..MethodState::new(&settings)
        });
        if settings.mode != JitMode::Eager {
            state.note_loop(at_loop);
        }
        let due = if state.is_given_up {
            SmallVec::new()
        } else {
            state.due(method, Counts::of(method), at_loop, &settings)
        };
        state.pending.extend(&due);
        state.set_limits(method, &settings);
        drop(methods);
        for &request in &due {
            self.enqueue(cx, method, request, settings.mode == JitMode::Eager);
        }
        self.methods.lock()[&method.word].loop_code(at_loop).cloned()
    }

    /// Compiles `method` now, though it may never have run, and waits for that. Its class is not initialized.
    pub fn compile_now(&self, cx: &mut Scope<'_>, method: &Method, tier: Tier) -> dalvik_core::Throws<()> {
        assert!(self.is_profiling());
        let method = cx.keep(method);
        cx.verify(method)?;
        // SAFETY: it has just been verified.
        cx.or_throw(unsafe { crate::interpreter::decode(cx.runtime(), method) })?;
        let request = Request { method: method.word, loop_entry: None, tier };
        let settings = self.settings_for(method);
        self.methods
            .lock()
            .entry(method.word)
            .or_insert_with(|| MethodState::new(&settings))
            .pending
            .push(request);
        self.enqueue(cx, method, request, true);
        Ok(())
    }

    /// Points the entrypoint of `method` at the hook that it has just been given.
    pub(super) fn publish_hook(&self, method: &Method) {
        let settings = self.settings_for(method);
        let mut methods = self.methods.lock();
        let state = methods.entry(method.word).or_insert_with(|| MethodState::new(&settings));
        state.is_given_up = true;
        state.publish(method);
    }

    pub(super) fn history(&self, method: &Method) -> History {
        self.methods.lock().get(&method.word).map_or_else(History::default, |state| History {
            code_size: state.full.as_ref().map_or(0, |code| code.size as u32),
            setbacks: state.setbacks,
        })
    }

    /// How many requests are queued or being compiled.
    pub fn pending_requests(&self) -> usize {
        self.methods.lock().values().map(|state| state.pending.len()).sum()
    }

    /// Whether a queued request has been overtaken by better code.
    pub(super) fn is_overtaken(&self, method: &Method, request: Request) -> bool {
        request.tier == Tier::Quick && self.methods.lock()[&method.word].full.is_some()
    }

    /// Ends a request, with its code if it gave any.
    pub(super) fn finish(
        &self,
        method: &Method,
        request: Request,
        code: Option<Arc<InstalledCode>>,
        give_up: bool,
    ) {
        let mut methods = self.methods.lock();
        let state = methods.get_mut(&method.word).expect("a request is for a known method");
        state.pending.retain(|&pending| pending != request);
        state.is_given_up |= give_up;
        if code.is_some() && request.loop_entry.is_none() && self.settings.mode == JitMode::On {
            state.hindsight.learn(method, request.tier, state.setbacks != 0);
        }
        let replaced = match (code, request.tier) {
            (Some(code), _) if request.loop_entry.is_some() => {
                state.loops.push(code);
                state.loop_misses = 0;
                None
            }
            (Some(code), Tier::Quick) => state.quick.replace(code),
            (Some(code), Tier::Full) => state.full.replace(code),
            (None, _) => None,
        };
        state.publish(method);
        // SAFETY: no entrypoint leads to it now.
        replaced.inspect(|code| unsafe { code.retire() });
    }

    /// Stops new activations of `code`, and lets its method be compiled again after some more profiling.
    pub(super) fn retire(&self, code: &InstalledCode) {
        let mut methods = self.methods.lock();
        // The method of retired code may have been unloaded.
        if code.is_retired() {
            return;
        }
        // SAFETY: the code has not been retired, and that takes this lock.
        let method = unsafe { code.method() };
        let settings = self.settings_for(method);
        let state = methods.get_mut(&method.word).expect("code belongs to a known method");
        let is_it = |other: &Arc<InstalledCode>| std::ptr::eq(&**other, code);
        let was_quick = state.quick.take_if(|quick| is_it(quick)).is_some();
        state.full.take_if(|full| is_it(full));
        state.loops.retain(|other| !is_it(other));
        state.publish(method);
        // SAFETY: no entrypoint or loop leads to it now.
        unsafe { code.retire() };
        state.setbacks += 1;
        let patience = state.setbacks.saturating_pow(2).div_ceil(4).min(MAX_PATIENCE);
        let due = Counts::of(method).after(settings.thresholds().quick, patience);
        if was_quick {
            state.quick_at = due;
        } else {
            state.full_at = due;
        }
        state.set_limits(method, &settings);
    }

    /// `frame` is leaving for the interpreter: because of `failure`, or else because it has to.
    pub(crate) fn on_deoptimization(&self, frame: CompiledFrame<'_>, failure: Option<Failure>) {
        self.statistics.lock().deoptimizations += 1;
        log::deoptimization(&self.settings_for(frame.method()).log, frame, failure);
        let Some(failure) = failure else { return };
        // An exception concerns each of the inlined frames that it passes through.
        for JavaFrame { method, pc } in
            frame.java_frames().take(if failure == Failure::Exception { usize::MAX } else { 1 })
        {
            profile::record_failure(method, pc, failure);
        }
        if !matches!(failure, Failure::RareError | Failure::Forced) {
            self.retire(frame.code());
        }
    }
}
