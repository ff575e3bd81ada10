/* A host that leaves SIGPIPE and SIGXFSZ fatal, and runs Writes.java. With an argument, that is in the sandbox. */

#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "dalvik_run.h"

static void check(dalvik_error *error) {
    if (error != NULL) {
        fprintf(stderr, "%s\n", dalvik_error_text(error));
        exit(1);
    }
}

static void call(dalvik_vm *vm, const char *name) {
    dalvik_class *holder;
    dalvik_method *method;
    dalvik_value result;
    check(dalvik_vm_class(vm, "Writes", &holder));
    check(dalvik_class_method(holder, name, &method));
    check(dalvik_method_call(method, NULL, 0, &result));
}

int main(int count, char **arguments) {
    (void)arguments;
    dalvik_vm *vm;
    dalvik_config *config = dalvik_config_new();
    check(dalvik_config_class_path(config, "."));
    check(dalvik_config_jit(config, DALVIK_JIT_EAGER));
    if (count > 1) {
        check(dalvik_config_sandbox(config));
        check(dalvik_config_grant_folder(config, "."));
    }
    int ends[2];
    assert(pipe(ends) == 0 && close(ends[0]) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0);
    assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096}) == 0);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    check(dalvik_vm_new(config, &vm));
    call(vm, "run");

    sigset_t set;
    assert(signal(SIGPIPE, SIG_DFL) == SIG_DFL && signal(SIGXFSZ, SIG_DFL) == SIG_DFL);
    assert(sigprocmask(SIG_BLOCK, NULL, &set) == 0 && !sigismember(&set, SIGPIPE) && !sigismember(&set, SIGXFSZ));

    /* A signal that the host has left pending stays, and no other joins it. */
    assert(sigaddset(&set, SIGPIPE) == 0 && sigaddset(&set, SIGXFSZ) == 0 && sigprocmask(SIG_BLOCK, &set, NULL) == 0);
    raise(SIGPIPE);
    call(vm, "run");
    assert(sigpending(&set) == 0 && sigismember(&set, SIGPIPE) && !sigismember(&set, SIGXFSZ));

    close(STDOUT_FILENO);
    call(vm, "printWhileOpen");
    return 0;
}
