/* The engine plays a game against itself, and prints the moves and the result. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fourfold.h"

static void check(FourfoldStatus status) {
    if (status != FOURFOLD_STATUS_OK) {
        fprintf(stderr, "fourfold gave status %d\n", (int)status);
        exit(EXIT_FAILURE);
    }
}

/* Sends a command, and returns what follows `prefix` in its reply. The engine owns that text. */
static const char *ask(FourfoldEngine *engine, const char *command, const char *prefix) {
    check(fourfold_send(engine, command));
    for (;;) {
        const char *line;
        /* A program with a window would pass 0 here, once in each frame. */
        check(fourfold_receive(engine, -1, &line));
        if (strncmp(line, prefix, strlen(prefix)) == 0) {
            return line + strlen(prefix);
        }
        if (strstr(line, "info string error:") == line) {
            fprintf(stderr, "%s\n", line);
            exit(EXIT_FAILURE);
        }
    }
}

int main(void) {
    FourfoldEngine *engine = fourfold_new();
    if (engine == NULL) {
        fputs("fourfold could not start\n", stderr);
        return EXIT_FAILURE;
    }
    while (strcmp(ask(engine, "query gameover", "response "), "false") == 0) {
        const char *move = ask(engine, "go nodes 5000", "bestmove ");
        printf("%s ", move);
        char command[32];
        snprintf(command, sizeof command, "moves %s", move);
        check(fourfold_send(engine, command));
    }
    puts(ask(engine, "query result", "response "));
    fourfold_free(engine);
    return EXIT_SUCCESS;
}
