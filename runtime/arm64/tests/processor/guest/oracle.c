// Runs cases of random instructions under qemu. Each ends in a signal, whose handler reports the state and
// returns into the next case. The layouts here are those of instructions.rs.

#include "linux.h"

#define CODE 0x531000000UL
#define DATA 0x642000000UL
#define DATA_WORDS 1024

typedef struct {
    u64 x[32], pc, nzcv, fpcr, fpsr, v[64], signal, data_hash;
} State;

typedef struct {
    u64 header[23], x[32], pc, pstate, padding;
    u32 magic, size, fpsr, fpcr;
    u64 v[64];
} Context;

static State *states;
static u64 count, next, clean_hash, signal_stack[8192];

static u64 hash_data(void) {
    u64 hash = 0;
    for (int i = 0; i < DATA_WORDS; i++) {
        hash = (hash << 7 | hash >> 57) + ((u64 *)DATA)[i];
    }
    return hash;
}

static void fill_data(void) {
    for (u64 i = 0; i < DATA_WORDS; i++) {
        ((u64 *)DATA)[i] = (i + 1) * 0x9e3779b97f4a7c15;
    }
}

static void copy_words(u64 *to, const u64 *from, int words) {
    for (int i = 0; i < words; i++) {
        to[i] = from[i];
    }
}

static void handle(int signal, void *info, Context *context) {
    if (next > 0) {
        State *done = &states[next - 1];
        copy_words(done->x, context->x, 32);
        copy_words(done->v, context->v, 64);
        done->pc = context->pc;
        done->nzcv = context->pstate & 0xf0000000;
        done->fpcr = context->fpcr;
        done->fpsr = context->fpsr;
        done->signal = signal;
        done->data_hash = hash_data();
        if (done->data_hash != clean_hash) {
            fill_data();
        }
    }
    if (next == count) {
        transfer(WRITE, 1, states, count * sizeof(State));
        linux_call(EXIT, 0, 0, 0, 0);
    }
    State *start = &states[next++];
    copy_words(context->x, start->x, 32);
    copy_words(context->v, start->v, 64);
    context->pc = start->pc;
    context->pstate = start->nzcv;
    context->fpcr = start->fpcr;
    context->fpsr = start->fpsr;
    __asm__ volatile("clrex; msr tpidr_el0, xzr");
}

int main(void) {
    u64 code_size;
    transfer(READ, 0, &code_size, 8);
    transfer(READ, 0, map(CODE, code_size, 3), code_size);
    linux_call(MPROTECT, CODE, code_size, 5, 0);
    transfer(READ, 0, &count, 8);
    states = map(0, count * sizeof(State), 3);
    transfer(READ, 0, states, count * sizeof(State));
    map(DATA, 8 * DATA_WORDS, 3);
    fill_data();
    clean_hash = hash_data();

    enum { SIGILL = 4, SIGTRAP, SIGBUS = 7, SIGSEGV = 11, SA_SIGINFO = 4, SA_ONSTACK = 0x08000000 };
    u64 stack[] = {(u64)signal_stack, 0, sizeof signal_stack};
    linux_call(SIGALTSTACK, (long)stack, 0, 0, 0);
    u64 action[] = {(u64)handle, SA_SIGINFO | SA_ONSTACK, 0, 0};
    int signals[] = {SIGILL, SIGTRAP, SIGBUS, SIGSEGV};
    for (int i = 0; i < 4; i++) {
        linux_call(SIGACTION, signals[i], (long)action, 0, 8);
    }
    __builtin_trap();
}
