// Floating point and NEON, as the compiler vectorizes them: a product of matrices, a blur, and a scalar recurrence.

#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum { SIDE = 200, PIXELS = 1 << 16 };

static float a[SIDE][SIDE], b[SIDE][SIDE], product[SIDE][SIDE];
static uint8_t image[PIXELS + 2], blurred[PIXELS];

int main(void) {
    for (int i = 0; i < PIXELS; i++) {
        image[i] = i * i >> 3;
        a[i / SIDE % SIDE][i % SIDE] = b[i % SIDE][i / SIDE % SIDE] = image[i] / 77.0f;
    }
    double x = 0.3, sum = 0;
    for (int repeat = 0; repeat < 10; repeat++) {
        for (int i = 0; i < SIDE; i++) {
            for (int k = 0; k < SIDE; k++) {
                for (int j = 0; j < SIDE; j++) {
                    product[i][j] += a[i][k] * b[k][j];
                }
            }
        }
        for (int pass = 0; pass < 200; pass++) {
            for (int i = 0; i < PIXELS; i++) {
                blurred[i] ^= (3 * image[i] + 10 * image[i + 1] + 3 * image[i + 2] + pass) >> 4;
            }
        }
        for (int i = 0; i < 200000; i++) {
            x = 3.9 * x * (1 - x);
            sum += x > 0.5 ? sin(x) : sqrt(x);
        }
    }
    printf("%f %d %f\n", product[7][9], blurred[1234], sum);
    return 0;
}
