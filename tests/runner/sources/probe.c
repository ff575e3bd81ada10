/* Preloaded into the VM, this stands for code that is past the first wall. On SIGUSR1, the thread that gets it
 * prints what the kernel lets it do. */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

static void note(char *line, const char *action, long result) {
    if (result >= 0) strcat(line, action);
}

static void probe(int number) {
    char line[100] = "";
    int saved = errno;
    (void)number;
    note(line, "grant ", open("granted/inner/note", O_RDWR));
    note(line, "read ", open("private/note", O_RDONLY));
    note(line, "link ", open("granted/out/note", O_RDONLY));
    note(line, "list ", open("private", O_RDONLY));
    note(line, "create ", open("private/new", O_WRONLY | O_CREAT, 0600));
    note(line, "input ", open("app.jar", O_WRONLY));
    note(line, "socket ", socket(AF_UNIX, SOCK_STREAM, 0));
    note(line, "signal ", kill(getppid(), 0));
    long child = syscall(SYS_fork);
    if (child == 0) _exit(0);
    note(line, "fork ", child);
    strcat(line, "\n");
    if (write(STDOUT_FILENO, line, strlen(line)) < 0) _exit(1);
    errno = saved;
}

__attribute__((constructor)) static void install(void) { signal(SIGUSR1, probe); }
