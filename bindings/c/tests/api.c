// Checks answers, errors and threads through the installed header. It writes files where it runs.
#include <hoptable.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define OK(call) CHECK((call) == HOPTABLE_OK)
#define FAILS(call, code, words) CHECK((call) == HOPTABLE_ERROR_##code && strstr(hoptable_error_message(), words))
#define AT(row, col) ((hoptable_square){row, col})

enum { ROWS = 5, COLS = 7, SQUARES = ROWS * COLS, THREADS = 4 };
static const char EMPTY[] = ".......\n.......\n.......\n.......\n.......\n";
// The walls shut in the top left corner.
static const char WALLS[] = ".......\n..#....\n.#..#..\n.......\n.....#.\n";

static hoptable_piece *knight;
static hoptable_tables *builtin, *baked;
static hoptable_map *empty, *walls, *changing;
static hoptable_lookup *on_empty, *on_walls;
static hoptable_solver *solver;

static void fail(int line, const char *condition) {
    fprintf(stderr, "api.c:%d: %s\nlast error: %s\n", line, condition, hoptable_error_message());
    exit(1);
}

static hoptable_square square(int number) { return AT(number / COLS, number % COLS); }
static int number(hoptable_square at) { return (int)(at.row * COLS + at.col); }
static bool leaps(hoptable_square a, hoptable_square b) { return llabs((a.row - b.row) * (a.col - b.col)) == 2; }

static void plain_bfs(const char *text, int from, int32_t moves[SQUARES]) {
    int queue[SQUARES], end = 0;
    for (int i = 0; i < SQUARES; i++) moves[i] = HOPTABLE_UNREACHABLE;
    if (text[from + from / COLS] == '.') moves[queue[end++] = from] = 0;
    for (int next = 0; next < end; next++)
        for (int to = 0; to < SQUARES; to++)
            if (moves[to] < 0 && text[to + to / COLS] == '.' && leaps(square(queue[next]), square(to)))
                moves[queue[end++] = to] = moves[queue[next]] + 1;
}

static void every_query_matches_bfs(const char *text, const hoptable_map *map, const hoptable_lookup *lookup) {
    for (int from = 0; from < SQUARES; from++) {
        int32_t expected[SQUARES], answers[SQUARES];
        hoptable_query queries[SQUARES];
        hoptable_square a = square(from), path[SQUARES], step;
        plain_bfs(text, from, expected);
        for (int to = 0; to < SQUARES; to++) {
            hoptable_square b = square(to);
            int32_t moves = expected[to], status = moves < 0 ? HOPTABLE_UNREACHABLE : HOPTABLE_OK;
            size_t count;
            queries[to] = (hoptable_query){a.row, a.col, b.row, b.col};
            CHECK(hoptable_lookup_distance(lookup, a, b) == moves);
            CHECK(hoptable_solver_distance(solver, knight, map, a, b) == moves);
            CHECK(hoptable_solver_path(solver, knight, map, a, b, path, SQUARES, &count) == status);
            CHECK(count == (size_t)(moves + 1));
            CHECK(!count || (number(path[0]) == from && number(path[moves]) == to));
            for (int i = 1; i <= moves; i++) CHECK(leaps(path[i - 1], path[i]) && expected[number(path[i])] == i);
            if (text != WALLS) continue;
            CHECK(hoptable_lookup_next_step(lookup, b, a, &step) == status);
            if (moves > 0) CHECK(leaps(b, step) && expected[number(step)] == moves - 1);
            if (moves == 0) CHECK(number(step) == from);
        }
        OK(hoptable_lookup_distances(lookup, queries, SQUARES, answers));
        CHECK(!memcmp(answers, expected, sizeof expected));

        hoptable_field *field;
        hoptable_grid grid;
        OK(hoptable_solver_field(solver, knight, map, &a, 1, false, HOPTABLE_ANY_MOVES, &field));
        OK(hoptable_field_grid(field, &grid));
        CHECK(grid.rows == ROWS && grid.cols == COLS && !memcmp(grid.distances, expected, sizeof expected));
        hoptable_field_free(field);
    }
}

static void *share_handles(void *argument) {
    int row = *(int *)argument;
    char own[32];
    CHECK(!*hoptable_error_message());
    snprintf(own, sizeof own, "square %d,99", row);
    FAILS(hoptable_lookup_distance(on_empty, AT(row, 99), AT(0, 0)), INPUT, own);
    every_query_matches_bfs(EMPTY, empty, on_empty);
    every_query_matches_bfs(WALLS, walls, on_walls);
    for (int i = 0; i < 2000; i++) {
        OK(hoptable_map_set_wall(changing, AT(1, 2), i % 2));
        int64_t moves = hoptable_solver_distance(solver, knight, changing, AT(0, 0), AT(1, 2));
        CHECK(moves == 1 || moves == HOPTABLE_UNREACHABLE);
    }
    CHECK(strstr(hoptable_error_message(), own));
    return NULL;
}

static void threads_share_handles_and_keep_their_own_messages(void) {
    pthread_t threads[THREADS];
    int rows[THREADS];
    for (int i = 0; i < THREADS; i++) rows[i] = i, OK(pthread_create(&threads[i], NULL, share_handles, &rows[i]));
    for (int i = 0; i < THREADS; i++) OK(pthread_join(threads[i], NULL));
}

static void tables_open_three_ways_and_a_lookup_outlives_them(void) {
    static char bytes[1 << 16];
    const hoptable_piece *pieces[] = {knight};
    hoptable_tables *tables[3];
    OK(hoptable_generate(pieces, 1, 9, "\xe9 knight.hop"));
    FILE *file = fopen("\xe9 knight.hop", "rb");
    size_t size = fread(bytes + 1, 1, sizeof bytes - 1, file);
    fclose(file);
    FAILS(hoptable_tables_from_bytes(bytes + 1, size - 1, tables), TABLE, "table");
    OK(hoptable_tables_from_bytes(bytes + 1, size, &tables[0]));
    memset(bytes, 0, sizeof bytes);
    OK(hoptable_tables_load("\xe9 knight.hop", &tables[1]));
    OK(hoptable_tables_mmap("\xe9 knight.hop", &tables[2]));
    OK(hoptable_generate(pieces, 1, 3, "\xe9 knight.hop"));
    for (int i = 0; i < 3; i++) {
        hoptable_lookup *lookup;
        OK(hoptable_lookup_new(tables[i], knight, ROWS, COLS, &lookup));
        hoptable_tables_free(tables[i]);
        every_query_matches_bfs(EMPTY, empty, lookup);
        hoptable_lookup_free(lookup);
    }
}

static void the_infinite_board_has_wide_distances_and_windowed_fields(void) {
    hoptable_map *map;
    hoptable_piece *pawn;
    hoptable_field *field;
    hoptable_grid grid;
    OK(hoptable_map_infinite(&map));
    OK(hoptable_piece_parse("flipped fW", &pawn));
    CHECK(hoptable_solver_distance(solver, knight, map, AT(0, 0), AT(-5000000000, 10000000000)) == 5000000000);
    FAILS(hoptable_solver_field(solver, pawn, map, &AT(0, 0), 1, true, HOPTABLE_ANY_MOVES, &field), LIMIT, "moves");
    OK(hoptable_solver_field(solver, pawn, map, &AT(0, 0), 1, true, 2, &field));
    OK(hoptable_field_grid(field, &grid));
    CHECK(grid.origin.row == -2 && grid.origin.col == -2 && grid.distances[2] == 2);
    hoptable_field_free(field), hoptable_piece_free(pawn), hoptable_map_free(map);
}

static void bad_input_gets_a_code_and_a_message(void) {
    hoptable_piece *piece = knight;
    hoptable_tables *tables;
    hoptable_lookup *lookup;
    hoptable_map *map;
    hoptable_square path[2];
    hoptable_query queries[] = {{0, 0, 1, 2}, {0, 0, ROWS, 0}};
    int32_t answers[2];
    size_t count;
    FAILS(hoptable_piece_parse("knigt", &piece), INPUT, "knigt");
    CHECK(piece == NULL);
    FAILS(hoptable_piece_parse("\xff", &piece), INPUT, "UTF-8");
    FAILS(hoptable_map_new(0, 8, &map), INPUT, "0");
    FAILS(hoptable_map_set_wall(walls, AT(-1, 0), true), INPUT, "-1,0");
    FAILS(hoptable_tables_load("missing.hop", &tables), IO, "missing.hop");
    FAILS(hoptable_tables_from_bytes(NULL, 0, &tables), TABLE, "empty");
    FAILS(hoptable_lookup_new(builtin, knight, 9999, 8, &lookup), LIMIT, "no table");
    FAILS(hoptable_lookup_baked(builtin, &lookup), INPUT, "no baked map");
    FAILS(hoptable_lookup_next_step(on_empty, AT(0, 0), AT(1, 2), path), INPUT, "baked");
    FAILS(hoptable_lookup_distance(on_walls, AT(0, 0), AT(INT64_MIN, INT64_MAX)), INPUT, "off the");
    FAILS(hoptable_lookup_distances(on_empty, queries, 2, answers), INPUT, "query 1");
    CHECK(answers[0] == 1);
    FAILS(hoptable_lookup_distances(on_empty, queries, SIZE_MAX, answers), INPUT, "count");
    FAILS(hoptable_solver_path(solver, knight, empty, AT(0, 0), AT(2, 4), path, 2, &count), BUFFER, "3 squares");
    CHECK(count == 3);
}

static void null_pointers_are_errors(void) {
    const hoptable_piece *pieces[] = {knight, NULL};
    hoptable_piece *piece;
    hoptable_solver *other;
    hoptable_field *field;
    hoptable_square at = {0, 0};
    size_t count;
    FAILS(hoptable_tables_builtin(NULL), NULL, "'out'");
    FAILS(hoptable_piece_parse(NULL, &piece), NULL, "'text'");
    FAILS(hoptable_generate(pieces, 2, 8, "x.hop"), NULL, "'pieces[1]'");
    FAILS(hoptable_bake(knight, walls, 1, 0, NULL), NULL, "'path'");
    FAILS(hoptable_map_set_wall(NULL, at, true), NULL, "'map'");
    FAILS(hoptable_lookup_distance(NULL, at, at), NULL, "'lookup'");
    FAILS(hoptable_lookup_distances(on_empty, &(hoptable_query){0}, 1, NULL), NULL, "'answers'");
    FAILS(hoptable_lookup_next_step(on_walls, at, at, NULL), NULL, "'next'");
    FAILS(hoptable_solver_new(NULL, 1, 0, &other), NULL, "'tables'");
    FAILS(hoptable_solver_distance(solver, NULL, empty, at, at), NULL, "'piece'");
    FAILS(hoptable_solver_path(solver, knight, empty, at, at, NULL, 1, &count), NULL, "'squares'");
    FAILS(hoptable_solver_field(NULL, knight, empty, &at, 1, false, 1, &field), NULL, "'solver'");
    FAILS(hoptable_field_grid(NULL, NULL), NULL, "'field'");
    OK(hoptable_lookup_distances(on_empty, NULL, 0, NULL));
    hoptable_piece_free(NULL), hoptable_map_free(NULL), hoptable_tables_free(NULL);
    hoptable_lookup_free(NULL), hoptable_solver_free(NULL), hoptable_field_free(NULL);
}

static void a_baked_file_brings_its_piece_and_walls(void) {
    hoptable_piece *piece;
    hoptable_map *map;
    uint64_t rows, cols;
    bool wall;
    OK(hoptable_tables_baked_piece(baked, &piece));
    OK(hoptable_tables_baked_map(baked, &map));
    CHECK(!hoptable_map_size(map, &rows, &cols) && rows == ROWS && cols == COLS);
    CHECK(!hoptable_map_has_wall(map, AT(1, 2), &wall) && wall);
    OK(hoptable_map_set_wall(map, AT(1, 2), false));
    CHECK(hoptable_solver_distance(solver, piece, map, AT(0, 0), AT(1, 2)) == 1);
    hoptable_piece_free(piece), hoptable_map_free(map);
}

static bool near(double a, double b) { return a - b < 1e-9 && b - a < 1e-9; }

// What a king pays for one move, or INFINITY if it has no such move.
static double king_pays(const double *terrain, int from, int to) {
    int down = abs(from / COLS - to / COLS), across = abs(from % COLS - to % COLS);
    if (from == to || down > 1 || across > 1 || terrain[to] <= 0 || WALLS[to + to / COLS] == '#') return INFINITY;
    return terrain[to] * (down && across ? HOPTABLE_SQRT2 : 1);
}

static void plain_bellman_ford(const double *terrain, int from, double totals[SQUARES]) {
    for (int i = 0; i < SQUARES; i++) totals[i] = INFINITY;
    if (terrain[from] > 0 && WALLS[from + from / COLS] == '.') totals[from] = 0;
    for (int round = 0; round < SQUARES; round++)
        for (int a = 0; a < SQUARES; a++)
            for (int b = 0; b < SQUARES; b++)
                if (totals[a] + king_pays(terrain, a, b) < totals[b]) totals[b] = totals[a] + king_pays(terrain, a, b);
    for (int i = 0; i < SQUARES; i++)
        if (isinf(totals[i])) totals[i] = HOPTABLE_UNREACHABLE;
}

static void searched_and_baked_costs_match_bellman_ford(void) {
    double terrain[SQUARES], expected[SQUARES][SQUARES];
    for (int i = 0; i < SQUARES; i++) terrain[i] = (i * 7 + 3) % 11 * 0.25;
    for (int i = 0; i < SQUARES; i++) plain_bellman_ford(terrain, i, expected[i]);
    hoptable_piece *king;
    hoptable_costs *costs;
    hoptable_tables *tables;
    hoptable_cost_lookup *lookup;
    OK(hoptable_piece_parse("king", &king) || hoptable_costs_entering(ROWS, COLS, terrain, HOPTABLE_SQRT2, &costs));
    OK(hoptable_bake_costs(king, walls, costs, 1, 0, "costs.hop") || hoptable_tables_load("costs.hop", &tables));
    OK(hoptable_cost_lookup_new(tables, &lookup));
    hoptable_tables_free(tables);

    for (int from = 0; from < SQUARES; from++) {
        hoptable_square a = square(from), path[SQUARES], step;
        hoptable_query queries[SQUARES];
        double batch[SQUARES], away[SQUARES], toward[SQUARES];
        for (int to = 0; to < SQUARES; to++) queries[to] = (hoptable_query){a.row, a.col, to / COLS, to % COLS};
        OK(hoptable_cost_lookup_distances(lookup, queries, SQUARES, batch));
        OK(hoptable_solver_cost_field(solver, king, walls, costs, &a, 1, false, HOPTABLE_ANY_COST, away, SQUARES));
        OK(hoptable_solver_cost_field(solver, king, walls, costs, &a, 1, true, 3, toward, SQUARES));
        for (int to = 0; to < SQUARES; to++) {
            hoptable_square b = square(to);
            double cost = expected[from][to], back = expected[to][from], paid = 0;
            size_t count;
            CHECK(near(batch[to], cost) && near(away[to], cost));
            CHECK(near(toward[to], back > 3 ? HOPTABLE_UNREACHABLE : back));
            CHECK(near(hoptable_cost_lookup_distance(lookup, a, b), cost));
            CHECK(near(hoptable_solver_cost(solver, king, walls, costs, a, b), cost));
            CHECK(near(hoptable_solver_cheapest_path(solver, king, walls, costs, a, b, path, SQUARES, &count), cost));
            CHECK(hoptable_cost_lookup_next_step(lookup, a, b, &step) == (cost < 0 ? HOPTABLE_UNREACHABLE : HOPTABLE_OK));
            CHECK((count == 0) == (cost < 0));
            if (cost < 0) continue;
            for (size_t i = 1; i < count; i++) paid += king_pays(terrain, number(path[i - 1]), number(path[i]));
            CHECK(number(path[0]) == from && number(path[count - 1]) == to && near(paid, cost));
            if (from == to) CHECK(number(step) == to);
            else CHECK(near(king_pays(terrain, from, number(step)) + expected[number(step)][to], cost));
        }
    }
    hoptable_piece_free(king), hoptable_costs_free(costs), hoptable_cost_lookup_free(lookup);
}

static void a_file_with_costs_brings_them_and_never_gives_a_cost_as_a_count(void) {
    // Up, left, right, down: a lane that runs right only.
    const double lane[] = {0, 0, 2.5, 0, 0, 0, 4, 0, 0, 0, 0, 0};
    hoptable_piece *wazir;
    hoptable_costs *costs;
    hoptable_map *map;
    hoptable_tables *tables;
    hoptable_lookup *moves;
    hoptable_cost_lookup *lookup;
    hoptable_solver *own;
    OK(hoptable_piece_parse("wazir", &wazir) || hoptable_costs_leaving(1, 3, 4, lane, 1, &costs));
    OK(hoptable_costs_map(costs, &map) || hoptable_bake_costs(wazir, map, costs, 1, 0, "lane.hop"));
    hoptable_piece_free(wazir), hoptable_costs_free(costs), hoptable_map_free(map);

    OK(hoptable_tables_load("lane.hop", &tables) || hoptable_tables_baked_costs(tables, &costs));
    OK(hoptable_tables_baked_piece(tables, &wazir) || hoptable_tables_baked_map(tables, &map));
    OK(hoptable_solver_new((const hoptable_tables *[]){tables}, 1, 0, &own));
    CHECK(hoptable_solver_cost(own, wazir, map, costs, AT(0, 0), AT(0, 2)) == 6.5);
    CHECK(hoptable_solver_cost(own, wazir, map, costs, AT(0, 2), AT(0, 0)) == HOPTABLE_UNREACHABLE);
    CHECK(hoptable_solver_distance(own, wazir, map, AT(0, 0), AT(0, 2)) == 2);
    FAILS(hoptable_lookup_baked(tables, &moves), INPUT, "costs, not moves");
    FAILS(hoptable_lookup_new(tables, wazir, 1, 3, &moves), LIMIT, "no table");

    hoptable_query queries[] = {{0, 0, 0, 1}, {0, 0, 1, 0}};
    double answers[2];
    OK(hoptable_cost_lookup_new(tables, &lookup));
    FAILS(hoptable_cost_lookup_distances(lookup, queries, 2, answers), INPUT, "query 1");
    CHECK(answers[0] == 2.5);
    FAILS(hoptable_cost_lookup_distance(lookup, AT(0, 0), AT(0, 3)), INPUT, "0,3");
    hoptable_piece_free(wazir), hoptable_costs_free(costs), hoptable_map_free(map);
    hoptable_tables_free(tables), hoptable_cost_lookup_free(lookup), hoptable_solver_free(own);
}

static void a_goal_ranks_neighbours_as_bfs_does(void) {
    hoptable_goal *goal;
    hoptable_square next[8];
    int32_t expected[SQUARES], moves[8];
    for (int to = 0; to < SQUARES; to++) {
        // A knight's way back is as long as its way there.
        plain_bfs(WALLS, to, expected);
        OK(hoptable_goal_new(on_walls, square(to), &goal));
        for (int from = 0; from < SQUARES; from++) {
            int count = 0;
            for (int i = 0; i < SQUARES; i++) count += expected[from] >= 0 && expected[i] >= 0 && leaps(square(from), square(i));
            CHECK(hoptable_goal_distance(goal, square(from)) == expected[from]);
            CHECK(hoptable_goal_neighbours(goal, square(from), next, moves, 1) == (count > 0));
            CHECK(hoptable_goal_neighbours(goal, square(from), next, moves, 8) == count);
            for (int i = 0; i < count; i++) {
                CHECK(leaps(square(from), next[i]) && moves[i] == expected[number(next[i])]);
                CHECK(i == 0 || moves[i - 1] * SQUARES + number(next[i - 1]) < moves[i] * SQUARES + number(next[i]));
            }
        }
        hoptable_goal_free(goal);
    }
    FAILS(hoptable_goal_new(on_empty, AT(0, 0), &goal), INPUT, "only a baked map");
    FAILS(hoptable_goal_new(on_walls, AT(ROWS, 0), &goal), INPUT, "5,0");
    FAILS(hoptable_goal_distance(NULL, AT(0, 0)), NULL, "'goal'");
    OK(hoptable_goal_new(on_walls, AT(3, 3), &goal));
    FAILS(hoptable_goal_neighbours(goal, AT(0, COLS), next, moves, 8), INPUT, "0,7");
    FAILS(hoptable_goal_neighbours(goal, AT(0, 1), next, NULL, 8), NULL, "'distances'");
    CHECK(hoptable_goal_neighbours(goal, AT(0, 1), NULL, NULL, 0) == 0);
    hoptable_goal_free(goal), hoptable_goal_free(NULL);
}

static void a_goal_with_costs_counts_the_move_and_outlives_its_lookup(void) {
    const double swamp[] = {1, 9, 1, 1, 1, 1};
    hoptable_piece *wazir;
    hoptable_costs *costs;
    hoptable_map *map;
    hoptable_tables *tables;
    hoptable_cost_lookup *lookup;
    hoptable_cost_goal *goal;
    OK(hoptable_piece_parse("wazir", &wazir) || hoptable_costs_entering(2, 3, swamp, 1, &costs));
    OK(hoptable_costs_map(costs, &map) || hoptable_bake_costs(wazir, map, costs, 1, 0, "swamp.hop"));
    OK(hoptable_tables_load("swamp.hop", &tables) || hoptable_cost_lookup_new(tables, &lookup));
    FAILS(hoptable_cost_goal_new(lookup, AT(2, 0), &goal), INPUT, "2,0");
    OK(hoptable_cost_goal_new(lookup, AT(0, 2), &goal));
    hoptable_piece_free(wazir), hoptable_costs_free(costs), hoptable_map_free(map);
    hoptable_tables_free(tables), hoptable_cost_lookup_free(lookup);

    hoptable_square next[4];
    double totals[4];
    CHECK(hoptable_cost_goal_distance(goal, AT(0, 0)) == 4);
    CHECK(hoptable_cost_goal_neighbours(goal, AT(0, 0), next, totals, 4) == 2);
    CHECK(next[0].row == 1 && next[0].col == 0 && totals[0] == 4);
    CHECK(next[1].row == 0 && next[1].col == 1 && totals[1] == 10);
    FAILS(hoptable_cost_goal_distance(goal, AT(0, 3)), INPUT, "0,3");
    hoptable_cost_goal_free(goal), hoptable_cost_goal_free(NULL);
}

static void bad_costs_get_a_code_and_a_message(void) {
    hoptable_costs *costs;
    hoptable_cost_lookup *lookup;
    hoptable_map *map;
    hoptable_square at = {0, 0}, path[2];
    double values[SQUARES] = {1, NAN};
    size_t count;
    FAILS(hoptable_costs_entering(1, 2, values, 1, &costs), INPUT, "row 0, column 1");
    FAILS(hoptable_costs_entering(1, 2, NULL, 1, &costs), NULL, "'values'");
    FAILS(hoptable_costs_leaving(2, 2, SIZE_MAX, values, 1, &costs), LIMIT, "no array");
    FAILS(hoptable_costs_new(0, &costs), INPUT, "positive");
    FAILS(hoptable_costs_new(1.4142, &costs), INPUT, "three decimals");
    FAILS(hoptable_cost_lookup_new(baked, &lookup), INPUT, "no baked costs");
    FAILS(hoptable_cost_lookup_distance(NULL, at, at), NULL, "'lookup'");
    FAILS(hoptable_solver_cost(solver, knight, empty, NULL, at, at), NULL, "'costs'");
    FAILS(hoptable_bake_costs(knight, walls, NULL, 1, 0, "x.hop"), NULL, "'costs'");

    OK(hoptable_costs_new(1.5, &costs));
    FAILS(hoptable_costs_map(costs, &map), INPUT, "any board");
    FAILS(hoptable_solver_cheapest_path(solver, knight, empty, costs, at, AT(2, 4), path, 2, &count), BUFFER, "3 squares");
    CHECK(count == 3);
    FAILS(hoptable_solver_cost_field(solver, knight, empty, costs, &at, 1, false, 9, values, 34), BUFFER, "35 squares");
    FAILS(hoptable_solver_cost_field(solver, knight, empty, costs, &at, 1, false, NAN, values, SQUARES), INPUT, "NaN");
    hoptable_costs_free(costs), hoptable_costs_free(NULL), hoptable_cost_lookup_free(NULL);
}

// Every square against some that repeat, are walls or are shut in.
static void matrices_match_plain_search(void) {
    enum { TARGETS = 5 };
    const int picked[TARGETS] = {34, 0, 9, 34, 17};
    hoptable_square all[SQUARES], some[TARGETS];
    double terrain[SQUARES];
    for (int i = 0; i < SQUARES; i++) all[i] = square(i), terrain[i] = (i * 5 + 1) % 9 * 0.5;
    for (int i = 0; i < TARGETS; i++) some[i] = square(picked[i]);
    hoptable_piece *king;
    hoptable_costs *costs;
    hoptable_tables *tables;
    hoptable_cost_lookup *lookup;
    OK(hoptable_piece_parse("king", &king) || hoptable_costs_entering(ROWS, COLS, terrain, HOPTABLE_SQRT2, &costs));
    OK(hoptable_bake_costs(king, walls, costs, 1, 0, "matrix.hop") || hoptable_tables_load("matrix.hop", &tables));
    OK(hoptable_cost_lookup_new(tables, &lookup));

    int32_t open[SQUARES * TARGETS], read[SQUARES * TARGETS];
    int64_t searched[SQUARES * TARGETS];
    double read_costs[SQUARES * TARGETS], searched_costs[SQUARES * TARGETS];
    OK(hoptable_lookup_matrix(on_empty, all, SQUARES, some, TARGETS, open));
    OK(hoptable_lookup_matrix(on_walls, all, SQUARES, some, TARGETS, read));
    OK(hoptable_solver_matrix(solver, knight, walls, all, SQUARES, some, TARGETS, searched));
    OK(hoptable_cost_lookup_matrix(lookup, all, SQUARES, some, TARGETS, read_costs));
    OK(hoptable_solver_cost_matrix(solver, king, walls, costs, all, SQUARES, some, TARGETS, searched_costs));
    for (int from = 0; from < SQUARES; from++) {
        int32_t open_moves[SQUARES], moves[SQUARES];
        double least[SQUARES];
        plain_bfs(EMPTY, from, open_moves), plain_bfs(WALLS, from, moves), plain_bellman_ford(terrain, from, least);
        for (int i = 0; i < TARGETS; i++) {
            int at = from * TARGETS + i, to = picked[i];
            CHECK(open[at] == open_moves[to] && read[at] == moves[to] && searched[at] == moves[to]);
            CHECK(near(read_costs[at], least[to]) && near(searched_costs[at], least[to]));
        }
    }
    hoptable_piece_free(king), hoptable_costs_free(costs), hoptable_tables_free(tables), hoptable_cost_lookup_free(lookup);
}

static void a_matrix_may_be_empty_but_not_huge_or_off_the_board(void) {
    const hoptable_square two[] = {{0, 0}, {ROWS, 0}};
    int32_t answers[2];
    int64_t wide[2];
    OK(hoptable_lookup_matrix(on_walls, NULL, 0, two, 1, NULL));
    OK(hoptable_solver_matrix(solver, knight, walls, two, 1, NULL, 0, NULL));
    FAILS(hoptable_lookup_matrix(on_empty, two, 1, two, 2, answers), INPUT, "target 1");
    FAILS(hoptable_solver_matrix(solver, knight, walls, two, 2, two, 1, wide), INPUT, "source 1");
    FAILS(hoptable_lookup_matrix(on_walls, two, SIZE_MAX, two, 2, answers), LIMIT, "entries");
    FAILS(hoptable_lookup_matrix(on_walls, two, 1, two, 1, NULL), NULL, "'answers'");
    FAILS(hoptable_lookup_matrix(on_walls, two, 1, NULL, 1, answers), NULL, "'targets'");
    FAILS(hoptable_cost_lookup_matrix(NULL, NULL, 0, NULL, 0, NULL), NULL, "'lookup'");
}

static bool has(hoptable_bits bits, int index) { return (index < 64 ? bits.low : bits.high) >> index % 64 & 1; }

// The knight's distances on a board of 10 rows and 9 columns, where a path may end on an occupied square.
enum { FILES = 9, POINTS = 10 * FILES };
static void bfs_among_men(hoptable_bits occupied, int from, int32_t moves[POINTS]) {
    int queue[POINTS], end = 0;
    for (int i = 0; i < POINTS; i++) moves[i] = HOPTABLE_UNREACHABLE;
    moves[queue[end++] = from] = 0;
    for (int next = 0; next < end; next++)
        for (int at = queue[next], to = 0; to < POINTS; to++)
            if (moves[to] < 0 && leaps(AT(at / FILES, at % FILES), AT(to / FILES, to % FILES))) {
                moves[to] = moves[at] + 1;
                if (!has(occupied, to)) queue[end++] = to;
            }
}

static void a_bitboard_matches_bfs_in_both_halves(void) {
    const hoptable_bits occupied = {0x9a4c31d2670b58e5, 0x2d1936a};
    hoptable_bitboard *bitboard;
    OK(hoptable_bitboard_new(knight, 10, FILES, &bitboard));
    for (int from = 0; from < POINTS; from++) {
        int32_t expected[POINTS];
        hoptable_bits reached;
        bfs_among_men(occupied, from, expected);
        OK(hoptable_bitboard_within(bitboard, from, 3, occupied, &reached));
        for (int to = 0; to < POINTS; to++) {
            CHECK(hoptable_bitboard_distance(bitboard, from, to, occupied) == expected[to]);
            CHECK(has(reached, to) == (expected[to] >= 0 && expected[to] <= 3));
        }
    }
    hoptable_bitboard_free(bitboard);
}

static void a_bitboard_refuses_large_boards_bad_indices_and_null(void) {
    hoptable_bits none = {0, 0}, reached;
    hoptable_bitboard *bitboard;
    FAILS(hoptable_bitboard_new(knight, 12, 12, &bitboard), LIMIT, "128");
    FAILS(hoptable_bitboard_new(NULL, 8, 8, &bitboard), NULL, "'piece'");
    OK(hoptable_bitboard_new(knight, 8, 8, &bitboard));
    FAILS(hoptable_bitboard_distance(bitboard, 0, 64, none), INPUT, "64");
    FAILS(hoptable_bitboard_within(bitboard, UINT32_MAX, 1, none, &reached), INPUT, "4294967295");
    FAILS(hoptable_bitboard_distance(NULL, 0, 1, none), NULL, "'bitboard'");
    FAILS(hoptable_bitboard_within(bitboard, 0, 1, none, NULL), NULL, "'squares'");
    hoptable_bitboard_free(bitboard), hoptable_bitboard_free(NULL);
}

static void level_matches_bfs(const hoptable_level *level, const char *text) {
    hoptable_square all[SQUARES], path[SQUARES], step;
    double matrix[SQUARES * SQUARES], field[SQUARES];
    for (int i = 0; i < SQUARES; i++) all[i] = square(i);
    for (int from = 0; from < SQUARES; from++) {
        int32_t expected[SQUARES];
        plain_bfs(text, from, expected);
        OK(hoptable_level_field(level, &all[from], 1, false, 2.5, field, SQUARES));
        for (int to = 0; to < SQUARES; to++) {
            int32_t moves = expected[to];
            size_t count;
            CHECK(field[to] == (moves > 2 ? HOPTABLE_UNREACHABLE : moves));
            CHECK(hoptable_level_distance(level, all[from], all[to]) == moves);
            CHECK(hoptable_level_path(level, all[from], all[to], path, SQUARES, &count) == moves);
            CHECK(count == (size_t)(moves + 1));
            for (int i = 1; i <= moves; i++) CHECK(leaps(path[i - 1], path[i]) && expected[number(path[i])] == i);
            CHECK(hoptable_level_next_step(level, all[to], all[from], &step) == (moves < 0 ? HOPTABLE_UNREACHABLE : HOPTABLE_OK));
            CHECK(moves < 0 || expected[number(step)] == (moves ? moves - 1 : 0));
        }
        OK(hoptable_level_matrix(level, all, SQUARES, all, SQUARES, matrix));
        for (int to = 0; to < SQUARES; to++) CHECK(matrix[from * SQUARES + to] == expected[to]);
    }
}

static void a_level_follows_its_edits_and_its_clone_does_not(void) {
    hoptable_level *levels[3], *clone;
    bool is_current;
    OK(hoptable_level_new(knight, walls, &levels[0]) || hoptable_level_bake(levels[0], NULL, 0, true));
    OK(hoptable_level_baked(baked, &levels[1]) || hoptable_level_new(knight, walls, &levels[2]));
    OK(hoptable_level_clone(levels[0], &clone));
    for (int which = 0; which < 3; which++) {
        char text[sizeof WALLS];
        memcpy(text, WALLS, sizeof WALLS);
        for (int edit = 1; edit <= 12; edit++) {
            int at = edit * edit * 9 % SQUARES;
            char *cell = &text[at + at / COLS];
            OK((*cell == '#' ? hoptable_level_unblock : hoptable_level_block)(levels[which], square(at)));
            *cell = *cell == '#' ? '.' : '#';
            if (edit % 2) {
                OK(hoptable_level_mend(levels[which], HOPTABLE_ANY_TIME, &is_current));
                CHECK(which == 1 || is_current == (which == 0));
            }
            level_matches_bfs(levels[which], text);
        }
        hoptable_level_free(levels[which]);
    }
    level_matches_bfs(clone, WALLS);
    hoptable_level_free(clone), hoptable_level_free(NULL);
}

static void a_level_has_costs_and_doors_and_refuses_bad_input(void) {
    const double swamp[] = {1, 0, 1, 1, 0, 1, 1, 1, 1};
    hoptable_square from = AT(0, 0), to = AT(0, 2), door = AT(0, 1), off = AT(3, 0);
    hoptable_piece *wazir;
    hoptable_costs *costs;
    hoptable_map *map, *infinite;
    hoptable_level *level, *other;
    bool is_current;
    double field[9];
    size_t count;
    OK(hoptable_piece_parse("wazir", &wazir) || hoptable_costs_entering(3, 3, swamp, 1, &costs));
    OK(hoptable_map_new(3, 3, &map) || hoptable_level_with_costs(wazir, map, costs, &level));
    OK(hoptable_level_bake(level, &door, 1, false));
    CHECK(hoptable_level_distance(level, from, to) == 6);
    FAILS(hoptable_level_unblock(level, door), INPUT, "set_cost");
    OK(hoptable_level_set_cost(level, door, 2.5) || hoptable_level_mend(level, INFINITY, &is_current));
    CHECK(is_current && hoptable_level_distance(level, from, to) == 3.5);
    OK(hoptable_level_field(level, &from, 1, false, 3, field, 9));
    CHECK(field[1] == 2.5 && field[2] == HOPTABLE_UNREACHABLE);
    OK(hoptable_level_set_cost(level, AT(1, 1), 0.25) || hoptable_level_mend(level, HOPTABLE_ANY_TIME, &is_current));
    CHECK(!is_current && hoptable_level_distance(level, from, to) == 3.25);

    FAILS(hoptable_level_path(level, from, to, NULL, 0, &count), BUFFER, "5 squares");
    FAILS(hoptable_level_field(level, &from, 1, false, HOPTABLE_ANY_COST, field, 8), BUFFER, "9 squares");
    FAILS(hoptable_level_mend(level, NAN, &is_current), INPUT, "HOPTABLE_ANY_TIME");
    FAILS(hoptable_level_bake(level, &off, 1, false), INPUT, "3,0");
    FAILS(hoptable_level_block(level, off), INPUT, "3,0");
    FAILS(hoptable_level_distance(NULL, from, to), NULL, "'level'");
    FAILS(hoptable_level_baked(builtin, &other), INPUT, "no baked map");
    OK(hoptable_map_infinite(&infinite) || hoptable_level_new(wazir, infinite, &other));
    FAILS(hoptable_level_field(other, &from, 1, false, 1, field, 9), INPUT, "hoptable_solver_field");
    hoptable_level_free(level), hoptable_level_free(other), hoptable_piece_free(wazir);
    hoptable_map_free(map), hoptable_map_free(infinite), hoptable_costs_free(costs);
}

static void the_nearest_target_and_the_flow_match_bfs(void) {
    hoptable_level *level;
    hoptable_targets *targets;
    hoptable_square next[SQUARES];
    int64_t owners[SQUARES];
    const int places[] = {SQUARES - 1, 2, SQUARES / 2};
    OK(hoptable_level_baked(baked, &level));
    for (double start = 0; start < 2; start += 1.5) {
        OK(hoptable_targets_new(&targets) || hoptable_targets_add(targets, square(0), 0));
        for (int i = 0; i < 3; i++) OK(hoptable_targets_add(targets, square(places[i]), start * i));
        OK(hoptable_targets_remove(targets, 0) || hoptable_level_flow(level, targets, next, owners, SQUARES));
        for (int from = 0; from < SQUARES; from++) {
            int32_t moves[SQUARES], after[SQUARES];
            double least = HOPTABLE_UNREACHABLE;
            int owner = HOPTABLE_UNREACHABLE;
            size_t index;
            plain_bfs(WALLS, from, moves), plain_bfs(WALLS, number(next[from]), after);
            for (int i = 0; i < 3; i++) {
                double total = moves[places[i]] + start * i;
                if (moves[places[i]] >= 0 && (owner < 0 || total < least)) least = total, owner = i;
            }
            CHECK(hoptable_level_nearest(level, square(from), targets, &index) == least);
            CHECK(owners[from] == owner && (owner < 0 || index == (size_t)owner));
            if (owner < 0 || places[owner] == from) CHECK(number(next[from]) == from);
            else CHECK(leaps(square(from), next[from]) && after[places[owner]] == moves[places[owner]] - 1);
        }
        FAILS(hoptable_targets_remove(targets, 3), INPUT, "no target 3");
        FAILS(hoptable_targets_add(targets, square(0), -1), INPUT, "start value");
        FAILS(hoptable_level_flow(level, targets, next, owners, SQUARES - 1), BUFFER, "room");
        FAILS(hoptable_level_flow(level, NULL, next, owners, SQUARES), NULL, "'targets'");
        hoptable_targets_free(targets);
    }
    hoptable_level_free(level);
}

static void the_closest_square_stands_in_for_one_out_of_reach(void) {
    hoptable_piece *wazir;
    hoptable_map *map;
    hoptable_level *level;
    hoptable_square closest;
    OK(hoptable_piece_parse("wazir", &wazir) || hoptable_map_parse("..#.", &map) || hoptable_level_new(wazir, map, &level));
    OK(hoptable_level_closest(level, AT(0, 0), AT(0, 3), &closest));
    CHECK(closest.row == 0 && closest.col == 1);
    CHECK(hoptable_level_closest(level, AT(0, 2), AT(0, 3), &closest) == HOPTABLE_UNREACHABLE);
    hoptable_level_free(level), hoptable_map_free(map), hoptable_piece_free(wazir);
}

int main(void) {
    CHECK(hoptable_abi_version() == HOPTABLE_ABI_VERSION);
    OK(hoptable_piece_parse("knight", &knight) || hoptable_tables_builtin(&builtin));
    OK(hoptable_map_new(ROWS, COLS, &empty) || hoptable_map_parse(EMPTY, &changing) || hoptable_map_parse(WALLS, &walls));
    OK(hoptable_bake(knight, walls, 2, 0, "walls.hop") || hoptable_tables_load("walls.hop", &baked));
    OK(hoptable_lookup_new(builtin, knight, ROWS, COLS, &on_empty) || hoptable_lookup_baked(baked, &on_walls));
    OK(hoptable_solver_new(NULL, 0, 0, &solver));

    bad_input_gets_a_code_and_a_message();
    null_pointers_are_errors();
    threads_share_handles_and_keep_their_own_messages();
    tables_open_three_ways_and_a_lookup_outlives_them();
    the_infinite_board_has_wide_distances_and_windowed_fields();
    a_baked_file_brings_its_piece_and_walls();
    matrices_match_plain_search();
    a_matrix_may_be_empty_but_not_huge_or_off_the_board();
    searched_and_baked_costs_match_bellman_ford();
    a_file_with_costs_brings_them_and_never_gives_a_cost_as_a_count();
    a_goal_ranks_neighbours_as_bfs_does();
    a_goal_with_costs_counts_the_move_and_outlives_its_lookup();
    bad_costs_get_a_code_and_a_message();
    a_bitboard_matches_bfs_in_both_halves();
    a_bitboard_refuses_large_boards_bad_indices_and_null();
    a_level_follows_its_edits_and_its_clone_does_not();
    a_level_has_costs_and_doors_and_refuses_bad_input();
    the_nearest_target_and_the_flow_match_bfs();
    the_closest_square_stands_in_for_one_out_of_reach();

    hoptable_tables_free(builtin), hoptable_tables_free(baked), hoptable_piece_free(knight);
    hoptable_map_free(empty), hoptable_map_free(walls), hoptable_map_free(changing);
    hoptable_lookup_free(on_empty), hoptable_lookup_free(on_walls), hoptable_solver_free(solver);
    return 0;
}
