// Times a single lookup against an empty call into the same library. Run it with `make bench`.
// A missed target is only reported, since a time depends on the machine and its load.
#include <hoptable.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { QUERIES = 1024, PASSES = 100, ROUNDS = 1000 };
static const double TARGET = 2.0;

static hoptable_query queries[QUERIES];
static int32_t answers[QUERIES];

static void empty_calls(const hoptable_lookup *lookup) {
    (void)lookup;
    for (int i = 0; i < QUERIES; i++) answers[i] = (int32_t)hoptable_abi_version();
}

static void single_lookups(const hoptable_lookup *lookup) {
    for (int i = 0; i < QUERIES; i++) {
        hoptable_query q = queries[i];
        hoptable_square from = {q.from_row, q.from_col}, to = {q.to_row, q.to_col};
        answers[i] = hoptable_lookup_distance(lookup, from, to);
    }
}

static void batch(const hoptable_lookup *lookup) {
    hoptable_lookup_distances(lookup, queries, QUERIES, answers);
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

static void check(int32_t result) {
    if (result >= HOPTABLE_UNREACHABLE) return;
    fprintf(stderr, "%s\n", hoptable_error_message());
    exit(2);
}

// The three take turns, and each keeps its best round, so that other load hits them alike.
static void measure(const hoptable_tables *tables, const char *name, uint32_t side) {
    hoptable_piece *piece;
    hoptable_lookup *lookup;
    check(hoptable_piece_parse(name, &piece));
    check(hoptable_lookup_new(tables, piece, side, side, &lookup));
    for (int i = 0; i < QUERIES; i++)
        queries[i] = (hoptable_query){rand() % side, rand() % side, rand() % side, rand() % side};

    void (*const loops[])(const hoptable_lookup *) = {empty_calls, single_lookups, batch};
    double best[] = {1e9, 1e9, 1e9};
    for (int round = 0; round < ROUNDS; round++) {
        for (int loop = 0; loop < 3; loop++) {
            double start = nanoseconds();
            for (int pass = 0; pass < PASSES; pass++) loops[loop](lookup);
            double each = (nanoseconds() - start) / (PASSES * QUERIES);
            if (each < best[loop]) best[loop] = each;
            for (int i = 0; i < QUERIES; i++) check(answers[i]);
        }
    }
    double ratio = best[1] / best[0];
    printf("  %s %3ux%-3u  empty call %.2f ns  lookup %.2f ns  ratio %.2f (%s %.0f)  batch %.2f ns\n",
           name, side, side, best[0], best[1], ratio, ratio <= TARGET ? "within" : "MISSED the target of", TARGET,
           best[2]);
    hoptable_lookup_free(lookup);
    hoptable_piece_free(piece);
}

int main(void) {
    hoptable_tables *tables;
    check(hoptable_tables_builtin(&tables));
    measure(tables, "knight", 8);
    measure(tables, "knight", 100);
    measure(tables, "knight", 500);
    measure(tables, "bishop", 500);
    hoptable_tables_free(tables);
    return 0;
}
