// What hand-written ciphers and codecs use.

#include <arm_acle.h>
#include <arm_neon.h>

#include "checks.h"

static uint8x16_t input[200], output[200];

static void ciphers(void) {
    uint8x16_t block = input[0];
    for (int i = 1; i < COUNT(input); i++) {
        block = vaesmcq_u8(vaeseq_u8(block, input[i]));
        poly64x2_t halves = (poly64x2_t)vrbitq_u8(block);
        block ^= (uint8x16_t)vmull_high_p64(halves, (poly64x2_t)input[i - 1]);
        output[i] = vaesimcq_u8(vaesdq_u8(vextq_u8(block, input[i], 5), block));
    }
    report("ciphers", output, sizeof output);
}

static void digests(void) {
    uint32x4_t a = {1, 2, 3, 4}, b = {5, 6, 7, 8}, *words = (uint32x4_t *)input;
    u32 crc = 0;
    for (int i = 2; i < COUNT(input); i++) {
        uint32x4_t schedule = vsha256su1q_u32(vsha256su0q_u32(words[i - 2], words[i - 1]), words[i], a);
        uint32x4_t before = a;
        a = vsha256hq_u32(a, b, schedule);
        b = vsha256h2q_u32(b, before, schedule);
        schedule = vsha1su1q_u32(vsha1su0q_u32(schedule, a, b), before);
        crc = __crc32cw(__crc32d(crc, ((uint64x2_t)a)[1]), b[2]);
        output[i] = (uint8x16_t)vsha1mq_u32(vsha1pq_u32(vsha1cq_u32(a, crc, schedule), vsha1h_u32(crc), b), crc, a);
    }
    report("digests", output, sizeof output);
}

static void codecs(void) {
    for (int i = 0; i + 4 <= COUNT(input); i += 4) {
        uint8x16x4_t planes = vld4q_u8((u8 *)&input[i]);
        int16x8_t wide = (int16x8_t)vsubl_u8(vget_low_u8(planes.val[0]), vget_high_u8(planes.val[1]));
        int16x8_t scaled = vqrdmulhq_n_s16(vshlq_n_s16(wide, 7), 23170);
        planes.val[0] = vqrshrun_high_n_s16(vqmovun_s16(wide), vqaddq_s16(scaled, scaled), 3);
        planes.val[1] = vqtbl4q_u8(planes, vshrq_n_u8(planes.val[2], 2));
        planes.val[2] = (uint8x16_t)vdotq_u32(vpaddlq_u16((uint16x8_t)wide), planes.val[1], planes.val[3]);
        planes.val[3] = vrhaddq_u8(planes.val[3], vdupq_n_u8(vmaxvq_u8(planes.val[1])));
        vst4q_u8((u8 *)&output[i], planes);
    }
    report("codecs", output, sizeof output);
}

// Of random bits, so with NaNs, infinities and denormals.
static void floats(void) {
    for (int i = 1; i < COUNT(input); i++) {
        float16x8_t halves = vfmaq_f16((float16x8_t)input[i], (float16x8_t)input[i - 1], vdupq_n_f16(0.3));
        float32x4_t x = vcvt_high_f32_f16(halves), estimate = vrsqrteq_f32(vabsq_f32(x));
        estimate *= vrsqrtsq_f32(vabsq_f32(x) * estimate, estimate);
        float32x4_t sum = vfmaq_laneq_f32(vrecpeq_f32(x), estimate, (float32x4_t)input[i], 2);
        output[i] = (uint8x16_t)vpaddq_f32(sum, vcvtq_f32_s32(vcvtnq_s32_f32(x)));
    }
    report("floats", output, sizeof output);
    u64 exceptions = __arm_rsr64("fpsr");
    report("exceptions", &exceptions, sizeof exceptions);
}

int main(void) {
    randomize(input, sizeof input);
    ciphers();
    digests();
    codecs();
    floats();
    return 0;
}
