// Bakes a warehouse, sends a robot across it step by step, and replans when an aisle closes.
//
//   cc planner.c $(pkg-config --cflags --libs hoptable) -o planner && ./planner warehouse.hop
#include <hoptable.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 5, COLS = 13 };
#define WAREHOUSE \
    ".............\n" \
    ".#####.#####.\n" \
    ".............\n" \
    ".#####.#####.\n" \
    ".............\n"

// Passes on an answer, and stops at an error.
static int32_t check(int32_t result) {
    if (result >= HOPTABLE_UNREACHABLE) return result;
    fprintf(stderr, "planner: %s\n", hoptable_error_message());
    exit(1);
}

static void bake(const hoptable_piece *robot, const char *file) {
    hoptable_map *map;
    check(hoptable_map_parse(WAREHOUSE, &map));
    check(hoptable_bake(robot, map, 0, 0, file));
    hoptable_map_free(map);
}

static void drive(const hoptable_tables *tables, hoptable_square at, hoptable_square goal) {
    hoptable_lookup *lookup;
    check(hoptable_lookup_baked(tables, &lookup));
    int32_t moves = check(hoptable_lookup_distance(lookup, at, goal));
    printf("all aisles open: %d moves:", moves);
    for (; moves > 0; moves--) {
        check(hoptable_lookup_next_step(lookup, at, goal, &at));
        printf(" %d,%d", (int)at.row, (int)at.col);
    }
    putchar('\n');
    hoptable_lookup_free(lookup);
}

// The baked distances no longer hold, but they guide the search.
static void replan(const hoptable_tables *tables, const hoptable_piece *robot, hoptable_square from,
                   hoptable_square goal, hoptable_square closed) {
    hoptable_solver *solver;
    hoptable_map *map;
    check(hoptable_solver_new(&tables, 1, 0, &solver));
    check(hoptable_tables_baked_map(tables, &map));
    check(hoptable_map_set_wall(map, closed, true));

    hoptable_square path[ROWS * COLS];
    size_t count;
    if (check(hoptable_solver_path(solver, robot, map, from, goal, path, ROWS * COLS, &count)) ==
        HOPTABLE_UNREACHABLE) {
        puts("one aisle closed: no way through");
    } else {
        printf("one aisle closed: %zu moves:", count - 1);
        for (size_t i = 1; i < count; i++) printf(" %d,%d", (int)path[i].row, (int)path[i].col);
        putchar('\n');
    }
    hoptable_map_free(map);
    hoptable_solver_free(solver);
}

int main(int argc, char **argv) {
    if (argc != 2) return fputs("usage: planner FILE-TO-BAKE\n", stderr), 2;
    hoptable_piece *robot;
    hoptable_tables *tables;
    check(hoptable_piece_parse("wazir", &robot));
    bake(robot, argv[1]);
    check(hoptable_tables_load(argv[1], &tables));

    hoptable_square dock = {2, 0}, shelf = {2, 12}, spill = {2, 3};
    drive(tables, dock, shelf);
    replan(tables, robot, dock, shelf, spill);
    hoptable_tables_free(tables);
    hoptable_piece_free(robot);
    return 0;
}
