// Runs a command, and prints on standard error its peak resident memory in KiB and its CPU time in
// seconds.
// A child inherits its parent's peak, so the parent must be as small as this.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    if (fork() == 0) {
        execvp(argv[1], argv + 1);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (wait4(-1, &status, 0, &usage) < 0) return 1;
    double micros = usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    double seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + micros / 1e6;
    fprintf(stderr, "%ld %f\n", usage.ru_maxrss, seconds);
    return status != 0;
}
