/* What must happen outside Go's runtime: keeping it from the host's signals, limits and forks. */
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "_cgo_export.h"
#include "ferroclass.h"

static bool is_forked;
static sigset_t host_mask;
static struct rlimit host_file_limit;

static void note_fork(void) { is_forked = true; }

/*
 * Go's threads keep the signal mask under which its runtime starts. With all
 * blocked, a signal for the process always goes to a thread of the host.
 * Go's own constructor runs between these two.
 */
__attribute__((constructor(101))) static void before_runtime(void) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &host_mask);
    pthread_atfork(NULL, NULL, note_fork);
    getrlimit(RLIMIT_NOFILE, &host_file_limit);
}

__attribute__((constructor)) static void after_runtime(void) { pthread_sigmask(SIG_SETMASK, &host_mask, NULL); }

/* Go raises the limit on open files, which the host's children would inherit. */
__attribute__((visibility("hidden"))) void restore_file_limit(void) { setrlimit(RLIMIT_NOFILE, &host_file_limit); }

char *ferroclass_call(const char *request) {
    /* A forked child lacks Go's threads, and would hang at its first garbage collection. */
    return is_forked ? NULL : ferroclass_go_call((char *)request);
}

void ferroclass_free(char *reply) { free(reply); }
