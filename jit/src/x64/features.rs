//! The instructions beyond SSE2 that the code may use.

bitflags::bitflags! {
    /// With none of them, the code runs on every x86-64 processor.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u16 {
        const SSE4_1 = 1 << 0;
        const POPCNT = 1 << 1;
        const LZCNT = 1 << 2;
        const BMI1 = 1 << 3;
        const BMI2 = 1 << 4;
        const AVX = 1 << 5;
        const AVX2 = 1 << 6;
        const FMA = 1 << 7;
        const SSE4_2 = 1 << 8;
        const AES = 1 << 9;
    }
}

impl Features {
    /// What this processor has.
    pub fn detect() -> Self {
        [
            (Self::SSE4_1, is_x86_feature_detected!("sse4.1")),
            (Self::POPCNT, is_x86_feature_detected!("popcnt")),
            (Self::LZCNT, is_x86_feature_detected!("lzcnt")),
            (Self::BMI1, is_x86_feature_detected!("bmi1")),
            (Self::BMI2, is_x86_feature_detected!("bmi2")),
            (Self::AVX, is_x86_feature_detected!("avx")),
            (Self::AVX2, is_x86_feature_detected!("avx2")),
            (Self::FMA, is_x86_feature_detected!("fma")),
            (Self::SSE4_2, is_x86_feature_detected!("sse4.2")),
            (Self::AES, is_x86_feature_detected!("aes")),
        ]
        .into_iter()
        .filter_map(|(feature, is_present)| is_present.then_some(feature))
        .collect()
    }
}
