/* Uses the library as a C program would. Run it from the repository's root. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ferroclass.h"

#define EXAMPLE "\"settings\": {\"inventory_base_uri\": \"testdata/inventories/example\"}"

static void check(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

static void expect(const char *request, const char *part) {
    char *reply = ferroclass_call(request);
    check(reply != NULL, request);
    check(strstr(reply, part) != NULL, reply);
    ferroclass_free(reply);
}

static void *ask_often(void *unused) {
    for (int i = 0; i < 200; i++) {
        expect("{\"operation\": \"pillar\", \"node\": \"db01\", " EXAMPLE "}", "\"fqdn\":\"db01.fra.example.com\"");
    }
    return unused;
}

static void test_replies(void) {
    expect("{\"operation\": \"node_names\", " EXAMPLE "}", "{\"result\":[\"db01\",\"web01\",\"web02\",\"web03\"]}");
    expect("{\"operation\": \"node\", \"node\": \"nobody\", " EXAMPLE "}", "{\"error\":{\"kind\":\"unknown-node\",\"code\":74");
    expect("{\"operation\": \"dance\"}", "unknown operation");
    expect("{", "{\"error\":{\"kind\":\"request\"");
    expect(NULL, "{\"error\":{\"kind\":\"request\"");
    ferroclass_free(NULL);
}

static void test_threads(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) check(pthread_create(&threads[i], NULL, ask_often, NULL) == 0, "pthread_create");
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
}

/* If a thread of the library took the signal, it would end the process. */
static void test_signals_reach_the_host(void) {
    sigset_t term, before;
    int received;
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &term, &before);
    check(!sigismember(&before, SIGTERM), "loading leaves the host's signal mask as it was");
    kill(getpid(), SIGTERM);
    usleep(100 * 1000);
    check(sigwait(&term, &received) == 0 && received == SIGTERM, "sigwait");
}

static void test_fork(void) {
    int status;
    pid_t child = fork();
    if (child == 0) _exit(ferroclass_call("{\"operation\": \"version\"}") != NULL);
    check(waitpid(child, &status, 0) == child && status == 0, "a forked child gets NULL");
    ask_often(NULL);
}

int main(void) {
    test_replies();
    test_threads();
    test_signals_reach_the_host();
    test_fork();
    puts("ok");
    return 0;
}
