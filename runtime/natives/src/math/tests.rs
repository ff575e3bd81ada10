//! Compares every bit with the JDK's own `StrictMath`.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, LN_2, SQRT_2};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::*;

const RANDOM_INPUTS: usize = 60_000;

/// Upper halves at which some algorithm changes course.
const BOUNDARIES: [u32; 22] = [
    0x0000_0000,
    0x0010_0000,
    0x3c80_0000,
    0x3c90_0000,
    0x3e20_0000,
    0x3e30_0000,
    0x3e40_0000,
    0x3fd2_bec3,
    0x3fd3_3333,
    0x3fd6_2e43,
    0x3fda_827a,
    0x3fe5_9428,
    0x3fe9_0000,
    0x3fe9_21fb,
    0x3ff6_147a,
    0x3ff6_b851,
    0x4002_d97c,
    0x4036_0000,
    0x4086_2e42,
    0x4086_33ce,
    0x4139_21fb,
    0x4340_0000,
];

fn inputs() -> Vec<f64> {
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut random = move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    };
    let mut inputs =
        vec![0.0, 0.5, 1.0, 2.0, 1e3, 1e22, f64::MAX, f64::from_bits(1), f64::INFINITY, f64::NAN];
    // The double that is closest to a multiple of π/2.
    inputs.push(libm::scalbn(6_381_956_970_095_103.0, 797));
    for index in 0..RANDOM_INPUTS {
        let unit = (random() >> 11) as f64 / (1u64 << 53) as f64;
        let nudge = random() >> (30 + random() % 34);
        let near = |x: f64| f64::from_bits((x.to_bits() + nudge).abs_diff(nudge / 2 * (nudge & 1) * 4));
        let scale = |most: u64, bits: u64| libm::scalbn(1.0, (bits % (2 * most)) as i32 - most as i32);
        inputs.push(match index % 8 {
            0 => f64::from_bits(random()),
            1 => unit * scale(70, random()),
            2 => unit * scale(10, random()),
            3 => near((random() >> (24 + random() % 40)) as f64 * FRAC_PI_2),
            4 => near(from_upper_half(BOUNDARIES[random() as usize % BOUNDARIES.len()])),
            5 => {
                near([1.0, SQRT_2, LN_2][random() as usize % 3] * scale(4, random())) - (random() % 2) as f64
            }
            _ => unit * 3.0,
        });
    }
    inputs.into_iter().flat_map(|x| [x, -x]).collect()
}

fn ask_java(pairs: &[(f64, f64)]) -> Vec<f64> {
    let java =
        std::env::var_os("JAVA_HOME").map_or("java".into(), |home| PathBuf::from(home).join("bin/java"));
    let mut oracle = Command::new(java)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/math/StrictMathOracle.java"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the tests need a JDK");
    let mut request = (pairs.len() as u32).to_be_bytes().to_vec();
    request.extend(pairs.iter().flat_map(|&(x, y)| [x, y]).flat_map(f64::to_be_bytes));
    let mut input = oracle.stdin.take().unwrap();
    std::thread::spawn(move || input.write_all(&request).unwrap());
    let answer = oracle.wait_with_output().unwrap().stdout;
    answer.as_chunks().0.iter().map(|&bytes| f64::from_be_bytes(bytes)).collect()
}

#[test]
fn every_function_agrees_with_java_to_the_last_bit() {
    let inputs = inputs();
    let mut pairs: Vec<_> = inputs.iter().copied().zip(inputs.iter().copied().cycle().skip(7)).collect();
    pairs.extend(inputs[..22].iter().flat_map(|&x| inputs[..22].iter().map(move |&y| (x, y))));
    let expected = ask_java(&pairs);
    assert_eq!(expected.len(), 16 * pairs.len());

    let mut faults = BTreeMap::new();
    for (&(x, y), expected) in pairs.iter().zip(expected.chunks(16)) {
        let unary = [sin, cos, tan, asin, acos, atan, log, log10, log1p, expm1, sinh, cosh, tanh, sqrt];
        let results = unary.into_iter().map(|function| function(x)).chain([atan2(x, y), remainder(x, y)]);
        for (function, (ours, &java)) in results.zip(expected).enumerate() {
            if ours.to_bits() != java.to_bits() && !(ours.is_nan() && java.is_nan()) {
                faults
                    .entry(function)
                    .or_insert((0, format!("({x:e}, {y:e}) gave {ours:e}, not {java:e}")))
                    .0 += 1;
            }
        }
    }
    assert!(faults.is_empty(), "by function, how many differ and the first: {faults:#?}");
}
