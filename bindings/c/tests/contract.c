/* Checks what fourfold.h promises. `.ci/c` runs it under Valgrind. */

#undef NDEBUG
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "fourfold.h"

static void send(FourfoldEngine *engine, const char *text) {
    assert(fourfold_send(engine, text) == FOURFOLD_STATUS_OK);
}

static const char *receive(FourfoldEngine *engine) {
    const char *line;
    assert(fourfold_receive(engine, -1, &line) == FOURFOLD_STATUS_OK);
    assert(strchr(line, '\n') == NULL);
    return line;
}

static void expect(FourfoldEngine *engine, const char *line) {
    assert(strcmp(receive(engine), line) == 0);
}

static void skip_to(FourfoldEngine *engine, const char *part) {
    while (strstr(receive(engine), part) == NULL) {
    }
}

static void expect_no_line(FourfoldEngine *engine, int timeout_ms, FourfoldStatus status) {
    const char *line = "stale";
    assert(fourfold_receive(engine, timeout_ms, &line) == status);
    assert(line == NULL);
}

static void null_arguments_change_nothing(FourfoldEngine *engine) {
    send(engine, "isready");
    assert(fourfold_send(NULL, "isready") == FOURFOLD_STATUS_NULL_ARGUMENT);
    assert(fourfold_send(engine, NULL) == FOURFOLD_STATUS_NULL_ARGUMENT);
    assert(fourfold_receive(engine, -1, NULL) == FOURFOLD_STATUS_NULL_ARGUMENT);
    expect_no_line(NULL, -1, FOURFOLD_STATUS_NULL_ARGUMENT);
    fourfold_free(NULL);
    expect(engine, "readyok");
}

static void a_silent_engine_times_out(FourfoldEngine *engine) {
    send(engine, "");
    expect_no_line(engine, 0, FOURFOLD_STATUS_TIMEOUT);
    expect_no_line(engine, 5, FOURFOLD_STATUS_TIMEOUT);
}

static void a_bad_line_fails_alone(FourfoldEngine *engine) {
    static char long_line[70000];
    memset(long_line, '4', sizeof long_line - 1);
    send(engine, long_line);
    send(engine, "moves \xff\nisready");
    expect(engine, "info string error: the line is longer than 64 KiB");
    expect(engine, "info string error: the line is not valid UTF-8");
    expect(engine, "readyok");
}

static void text_is_split_into_lines_both_ways(FourfoldEngine *engine) {
    send(engine, "moves 4\r\n\nquery p1turn\rperft 1\n");
    expect(engine, "response false");
    expect(engine, "1: 1");
    skip_to(engine, "nodes 7");
}

static void the_book_is_embedded(FourfoldEngine *engine) {
    send(engine, "position moves 4453\ngo solve scoresonly nodes 1000");
    const char *line;
    int is_solved = 0;
    while (strstr(line = receive(engine), "bestmove") == NULL) {
        is_solved = strstr(line, " exact -2 ") != NULL;
    }
    assert(is_solved);
}

static void engines_are_independent(FourfoldEngine *engine) {
    FourfoldEngine *other = fourfold_new();
    send(other, "moves 4\nquery p1turn");
    expect(other, "response false");
    fourfold_free(other);
    send(engine, "query p1turn");
    expect(engine, "response true");
}

static void *send_quit(void *engine) {
    send(engine, "quit");
    return NULL;
}

static void another_thread_can_end_a_search_and_a_wait(FourfoldEngine *engine) {
    pthread_t thread;
    send(engine, "go infinite");
    skip_to(engine, "info depth");
    assert(pthread_create(&thread, NULL, send_quit, engine) == 0);
    skip_to(engine, "bestmove");
    expect_no_line(engine, -1, FOURFOLD_STATUS_CLOSED);
    assert(pthread_join(thread, NULL) == 0);
}

static void lines_outlast_quit(FourfoldEngine *engine) {
    send(engine, "query p1turn\nquit");
    assert(fourfold_send(engine, "isready") == FOURFOLD_STATUS_CLOSED);
    expect(engine, "response true");
    expect_no_line(engine, -1, FOURFOLD_STATUS_CLOSED);
    expect_no_line(engine, 0, FOURFOLD_STATUS_CLOSED);
}

/* None of these commands would ever finish, so `main` hangs unless freeing stops them. */
static void freeing_stops_all_work(FourfoldEngine *engine) {
    send(engine, "setoption name Threads value 2\nsetoption name Size value 10x10");
    send(engine, "go solve\nperft 30\ngo infinite");
    skip_to(engine, "info depth");
}

int main(void) {
    void (*const tests[])(FourfoldEngine *) = {
        null_arguments_change_nothing,
        a_silent_engine_times_out,
        a_bad_line_fails_alone,
        text_is_split_into_lines_both_ways,
        the_book_is_embedded,
        engines_are_independent,
        another_thread_can_end_a_search_and_a_wait,
        lines_outlast_quit,
        freeing_stops_all_work,
    };
    const size_t count = sizeof tests / sizeof *tests;
    for (size_t i = 0; i < count; i++) {
        FourfoldEngine *engine = fourfold_new();
        assert(engine != NULL);
        tests[i](engine);
        fourfold_free(engine);
    }
    printf("%zu tests passed\n", count);
    return 0;
}
