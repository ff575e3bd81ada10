//! `libm.so`
//!
//! Bionic's is FreeBSD's, from which the `libm` crate descends too. For `exp`, `log`, `pow` and a few more it has
//! Arm's routines, as the host's GNU library has. So each function comes from the one that shares its source.

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};

use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{LongDouble, Table, Text};

/// The names and the functions for `double` and for `float`.
type Pair<Double, Single> = (&'static str, Double, &'static str, Single);

type Unary = Pair<fn(f64) -> f64, fn(f32) -> f32>;

#[rustfmt::skip]
const UNARY: &[Unary] = &[
    ("acos", libm::acos, "acosf", libm::acosf),         ("acosh", libm::acosh, "acoshf", libm::acoshf),
    ("asin", libm::asin, "asinf", libm::asinf),         ("asinh", libm::asinh, "asinhf", libm::asinhf),
    ("atan", libm::atan, "atanf", libm::atanf),         ("atanh", libm::atanh, "atanhf", libm::atanhf),
    ("cbrt", libm::cbrt, "cbrtf", libm::cbrtf),         ("ceil", f64::ceil, "ceilf", f32::ceil),
    ("cos", libm::cos, "cosf", f32::cos),               ("cosh", libm::cosh, "coshf", libm::coshf),
    ("erf", libm::erf, "erff", libm::erff),             ("erfc", libm::erfc, "erfcf", libm::erfcf),
    ("exp", f64::exp, "expf", f32::exp),                ("exp2", f64::exp2, "exp2f", f32::exp2),
    ("exp10", libm::exp10, "exp10f", libm::exp10f),     ("expm1", libm::expm1, "expm1f", libm::expm1f),
    ("fabs", f64::abs, "fabsf", f32::abs),              ("floor", f64::floor, "floorf", f32::floor),
    ("j0", libm::j0, "j0f", libm::j0f),                 ("j1", libm::j1, "j1f", libm::j1f),
    ("lgamma", libm::lgamma, "lgammaf", libm::lgammaf), ("log", f64::ln, "logf", f32::ln),
    ("log10", libm::log10, "log10f", libm::log10f),     ("log1p", libm::log1p, "log1pf", libm::log1pf),
    ("log2", f64::log2, "log2f", f32::log2),            ("logb", logb, "logbf", |x| logb(x.into()) as f32),
    ("round", f64::round, "roundf", f32::round),        ("sin", libm::sin, "sinf", f32::sin),
    ("sinh", libm::sinh, "sinhf", libm::sinhf),         ("sqrt", f64::sqrt, "sqrtf", f32::sqrt),
    ("tan", libm::tan, "tanf", libm::tanf),             ("tanh", libm::tanh, "tanhf", libm::tanhf),
    ("tgamma", libm::tgamma, "tgammaf", libm::tgammaf), ("trunc", f64::trunc, "truncf", f32::trunc),
    ("y0", libm::y0, "y0f", libm::y0f),                 ("y1", libm::y1, "y1f", libm::y1f),
];

type Binary = Pair<fn(f64, f64) -> f64, fn(f32, f32) -> f32>;

const BINARY: &[Binary] = &[
    ("atan2", libm::atan2, "atan2f", libm::atan2f),
    ("copysign", f64::copysign, "copysignf", f32::copysign),
    ("fdim", libm::fdim, "fdimf", libm::fdimf),
    ("fmax", libm::fmax, "fmaxf", libm::fmaxf),
    ("fmin", libm::fmin, "fminf", libm::fminf),
    ("fmod", libm::fmod, "fmodf", libm::fmodf),
    ("hypot", libm::hypot, "hypotf", libm::hypotf),
    ("nextafter", libm::nextafter, "nextafterf", libm::nextafterf),
    ("pow", f64::powf, "powf", f32::powf),
    ("remainder drem", libm::remainder, "remainderf dremf", libm::remainderf),
];

fn logb(x: f64) -> f64 {
    match x.abs() {
        0.0 => f64::NEG_INFINITY,
        x if x.is_finite() => libm::ilogb(x).into(),
        x => x,
    }
}

/// An invalid operation gives a negative NaN on x86-64, and a positive one on arm64. `printf` shows which.
macro_rules! as_on_arm64 {
    ($result:expr, $($argument:ident),*) => {{
        let result = $result;
        if result.is_nan() $(&& !$argument.is_nan())* { result.abs() } else { result }
    }};
}

pub fn register(t: &mut Table) {
    for &(double_names, double, float_names, float) in UNARY {
        t.add_pure(double_names, move |x: f64| as_on_arm64!(double(x), x));
        t.add_pure(float_names, move |x: f32| as_on_arm64!(float(x), x));
    }
    for &(double_names, double, float_names, float) in BINARY {
        t.add_pure(double_names, move |x: f64, y: f64| as_on_arm64!(double(x, y), x, y));
        t.add_pure(float_names, move |x: f32, y: f32| as_on_arm64!(float(x, y), x, y));
    }
    t.add_pure("fma", libm::fma);
    t.add_pure("fmaf", libm::fmaf);
    t.add_pure("ldexp scalbn", libm::scalbn);
    t.add_pure("ldexpf scalbnf", libm::scalbnf);
    let within_int = |power: i64| power.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    t.add_pure("scalbln", move |x: f64, power: i64| libm::scalbn(x, within_int(power)));
    t.add_pure("scalblnf", move |x: f32, power: i64| libm::scalbnf(x, within_int(power)));
    let ilogb = |x: f64| {
        if x == 0.0 {
            -i32::MAX
        } else if x.is_finite() {
            libm::ilogb(x)
        } else {
            i32::MAX
        }
    };
    t.add_pure("ilogb", ilogb);
    t.add_pure("ilogbf", move |x: f32| ilogb(x.into()));
    t.add_pure("nan", |_: Text| f64::NAN);
    t.add_pure("nanf", |_: Text| f32::NAN);
    register_second_results(t);
    register_rounding(t);
    register_classes(t);
    register_long_doubles(t);
    register_environment(t);
}

fn register_second_results(t: &mut Table) {
    fn split<R, S: dalvik_arm64::Scalar>(g: &Guest, out: u64, (result, second): (R, S)) -> Outcome<R> {
        Ok(g.memory.write(out, second).map(|()| result)?)
    }
    t.add("frexp", |g: &mut Guest, x: f64, out: u64| split(g, out, libm::frexp(x)));
    t.add("frexpf", |g: &mut Guest, x: f32, out: u64| split(g, out, libm::frexpf(x)));
    t.add("lgamma_r", |g: &mut Guest, x: f64, out: u64| split(g, out, libm::lgamma_r(x)));
    t.add("lgammaf_r", |g: &mut Guest, x: f32, out: u64| split(g, out, libm::lgammaf_r(x)));
    t.add("remquo", |g: &mut Guest, x: f64, y: f64, out: u64| split(g, out, libm::remquo(x, y)));
    t.add("remquof", |g: &mut Guest, x: f32, y: f32, out: u64| split(g, out, libm::remquof(x, y)));
    t.add("modf", |g: &mut Guest, x: f64, out: u64| split(g, out, (libm::modf(x).0, x.trunc().to_bits())));
    t.add("modff", |g: &mut Guest, x: f32, out: u64| split(g, out, (libm::modff(x).0, x.trunc().to_bits())));
    t.add("sincos", |g: &mut Guest, x: f64, sine: u64, cosine: u64| {
        Ok(g.memory
            .write(sine, libm::sin(x).to_bits())
            .and(g.memory.write(cosine, libm::cos(x).to_bits()))?)
    });
    t.add("sincosf", |g: &mut Guest, x: f32, sine: u64, cosine: u64| {
        Ok(g.memory.write(sine, x.sin().to_bits()).and(g.memory.write(cosine, x.cos().to_bits()))?)
    });
}

const ROUNDING_SHIFT: u32 = 22;
const EXCEPTIONS: u32 = 0x9f;

/// To an integer, in the thread's mode of rounding.
fn rint(g: &Guest, x: f64) -> f64 {
    [f64::round_ties_even, f64::ceil, f64::floor, f64::trunc]
        [(g.regs().fpcr() >> ROUNDING_SHIFT) as usize & 3](x)
}

fn register_rounding(t: &mut Table) {
    t.add("rint nearbyint", |g: &mut Guest, x: f64| Ok(rint(g, x)));
    t.add("rintf nearbyintf", |g: &mut Guest, x: f32| Ok(rint(g, x.into()) as f32));
    t.add("lrint llrint", |g: &mut Guest, x: f64| Ok(rint(g, x) as i64));
    t.add("lrintf llrintf", |g: &mut Guest, x: f32| Ok(rint(g, x.into()) as i64));
    t.add_pure("lround llround", |x: f64| x.round() as i64);
    t.add_pure("lroundf llroundf", |x: f32| x.round() as i64);
}

fn register_classes(t: &mut Table) {
    let class = |category| {
        use std::num::FpCategory::*;
        [Infinite, Nan, Normal, Subnormal, Zero]
            .iter()
            .position(|&it| it == category)
            .map_or(0, |bit| 1 << bit)
    };
    t.add_pure("__fpclassify __fpclassifyd", move |x: f64| class(x.classify()));
    t.add_pure("__fpclassifyf", move |x: f32| class(x.classify()));
    t.add_pure("isnan __isnan", f64::is_nan);
    t.add_pure("isnanf __isnanf", f32::is_nan);
    t.add_pure("isinf __isinf", f64::is_infinite);
    t.add_pure("isinff __isinff", f32::is_infinite);
    t.add_pure("isfinite __isfinite finite", f64::is_finite);
    t.add_pure("isfinitef __isfinitef finitef", f32::is_finite);
    t.add_pure("isnormal __isnormal", f64::is_normal);
    t.add_pure("isnormalf __isnormalf", f32::is_normal);
    t.add_pure("__signbit", f64::is_sign_negative);
    t.add_pure("__signbitf", f32::is_sign_negative);
}

/// Only those that are exact.
fn register_long_doubles(t: &mut Table) {
    let (quad, bits) = (|x: LongDouble| Quad::from_bits(x.0), |x: Quad| LongDouble(x.to_bits()));
    for (names, mode) in [
        ("floorl", Round::TowardNegative),
        ("ceill", Round::TowardPositive),
        ("truncl", Round::TowardZero),
        ("roundl", Round::NearestTiesToAway),
    ] {
        t.add_pure(names, move |x: LongDouble| bits(quad(x).round_to_integral(mode).value));
    }
    t.add_pure("fabsl", move |x: LongDouble| bits(quad(x).abs()));
    t.add_pure("copysignl", move |x: LongDouble, y: LongDouble| bits(quad(x).copy_sign(quad(y))));
    t.add_pure("fmaxl", move |x: LongDouble, y: LongDouble| bits(quad(x).max(quad(y))));
    t.add_pure("fminl", move |x: LongDouble, y: LongDouble| bits(quad(x).min(quad(y))));
    t.add_pure("fmodl", move |x: LongDouble, y: LongDouble| bits(quad(x).c_fmod(quad(y)).value));
    t.add_pure("ldexpl scalbnl", move |x: LongDouble, power: i32| bits(quad(x).scalbn(power)));
    t.add("frexpl", move |g: &mut Guest, x: LongDouble, out: u64| {
        let mut power = 0;
        let fraction = quad(x).frexp(&mut power);
        g.memory.write(out, if fraction.is_finite() { power } else { 0 })?;
        Ok(bits(fraction))
    });
    t.add_pure("__isnanl isnanl", move |x: LongDouble| quad(x).is_nan());
    t.add_pure("__isinfl isinfl", move |x: LongDouble| quad(x).is_infinite());
    t.add_pure("__isfinitel", move |x: LongDouble| quad(x).is_finite());
    t.add_pure("__signbitl", move |x: LongDouble| quad(x).is_negative());
}

/// `<fenv.h>`. A `fenv_t` is the control register and the status register.
fn register_environment(t: &mut Table) {
    t.add_variable("__fe_dfl_env", 8);
    t.add("fegetround", |g: &mut Guest| Ok(g.regs().fpcr() >> ROUNDING_SHIFT & 3));
    t.add("fesetround", |g: &mut Guest, mode: u32| {
        let mut regs = g.regs();
        let control = regs.fpcr() & !(3 << ROUNDING_SHIFT) | (mode & 3) << ROUNDING_SHIFT;
        regs.set_fpcr(control);
        Ok(())
    });
    let change_status = |g: &Guest, cleared: u32, raised: u32| {
        let mut regs = g.regs();
        let status = regs.fpsr() & !(cleared & EXCEPTIONS) | raised & EXCEPTIONS;
        regs.set_fpsr(status);
        Ok(())
    };
    t.add("fetestexcept", |g: &mut Guest, which: u32| Ok(g.regs().fpsr() & which & EXCEPTIONS));
    t.add("feclearexcept", move |g: &mut Guest, which: u32| change_status(g, which, 0));
    t.add("feraiseexcept", move |g: &mut Guest, which: u32| change_status(g, 0, which));
    let get = |g: &mut Guest, out: u64| {
        let regs = g.regs();
        Ok(g.at(out).set_all(0, &[regs.fpcr(), regs.fpsr()])?)
    };
    let set = |g: &mut Guest, saved: u64| {
        g.regs().set_fpcr(g.at(saved).get(0)?);
        g.regs().set_fpsr(g.at(saved).get(4)?);
        Ok(())
    };
    t.add("fegetenv", get);
    t.add("fesetenv", set);
    t.add("feholdexcept", move |g: &mut Guest, out: u64| get(g, out).and(change_status(g, EXCEPTIONS, 0)));
    t.add("feupdateenv", move |g: &mut Guest, saved: u64| {
        let raised = g.regs().fpsr();
        set(g, saved).and(change_status(g, 0, raised))
    });
}
