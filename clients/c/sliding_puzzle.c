/* Solves the 8-puzzle as an implicit graph. Give the tiles row by row, with 0 for the gap; the default is one
 * of the two hardest boards, which take 31 moves.
 *
 *     cc sliding_puzzle.c $(pkg-config --cflags --libs astar) -o sliding_puzzle
 *     ./sliding_puzzle 867254301 */
#include <astar.h>
#include <stdio.h>
#include <stdlib.h>

enum { kSide = 3, kSquares = kSide * kSide };

/* A board is a state with four bits for each square. */
static const uint64_t kSolved = 0x087654321;

static int tile_at(uint64_t board, int square) { return (int)((board >> (4 * square)) & 0xF); }

static int gap_in(uint64_t board) {
  int square = 0;
  while (tile_at(board, square) != 0) ++square;
  return square;
}

static astar_successor slide(uint64_t board, int from, int gap) {
  const uint64_t tile = tile_at(board, from);
  return (astar_successor){.state = board - (tile << (4 * from)) + (tile << (4 * gap)), .cost = 1};
}

static int successors(void* room, uint64_t board, const astar_successor** found, size_t* count) {
  astar_successor* moves = room;
  const int gap = gap_in(board);
  size_t used = 0;
  if (gap % kSide > 0) moves[used++] = slide(board, gap - 1, gap);
  if (gap % kSide < kSide - 1) moves[used++] = slide(board, gap + 1, gap);
  if (gap >= kSide) moves[used++] = slide(board, gap - kSide, gap);
  if (gap < kSquares - kSide) moves[used++] = slide(board, gap + kSide, gap);
  *found = moves;
  *count = used;
  return 0;
}

/* Each move takes one tile one square nearer to its home at best, so this is consistent. */
static int distance_from_home(void* room, uint64_t board, double* estimate) {
  (void)room;
  int sum = 0;
  for (int square = 0; square < kSquares; ++square) {
    const int home = tile_at(board, square) - 1;
    if (home >= 0) sum += abs((home % kSide) - (square % kSide)) + abs((home / kSide) - (square / kSide));
  }
  *estimate = sum;
  return 0;
}

static int is_solved(void* room, uint64_t board, bool* solved) {
  (void)room;
  *solved = board == kSolved;
  return 0;
}

static bool parse(const char* tiles, uint64_t* board) {
  *board = 0;
  for (int tile = 0; tile < kSquares; ++tile) {
    const char* square = strchr(tiles, '0' + tile);
    if (square == NULL || strlen(tiles) != kSquares) return false;
    *board |= (uint64_t)tile << (4 * (square - tiles));
  }
  return true;
}

static void print(const astar_result* result) {
  if (result->outcome != ASTAR_FOUND) {
    puts(astar_outcome_name(result->outcome));
    return;
  }
  printf("%.0f moves:", result->cost);
  for (size_t i = 1; i < result->path_length; ++i) {
    printf(" %d", tile_at(result->states[i], gap_in(result->states[i - 1])));
  }
  putchar('\n');
}

int main(int argc, char** argv) {
  uint64_t board = 0;
  if (!parse(argc > 1 ? argv[1] : "867254301", &board)) {
    fputs("give each of the digits 0 to 8 once, such as 867254301\n", stderr);
    return 2;
  }

  astar_successor room[4];
  astar_implicit puzzle = astar_default_implicit();
  puzzle.user = room;
  puzzle.successors = successors;
  puzzle.is_goal = is_solved;
  puzzle.estimate = distance_from_home;
  puzzle.promise = ASTAR_CONSISTENT;

  astar_search* search = NULL;
  astar_result* result = NULL;
  astar_error error;
  const bool failed = astar_search_implicit(&puzzle, board, &search, &error) ||
                      astar_search_advance(search, ASTAR_UNLIMITED, NULL, &error) ||
                      astar_search_result(search, &result, &error);
  if (failed) {
    fprintf(stderr, "%s\n", error.message);
  } else {
    print(result);
  }
  astar_result_free(result);
  astar_search_free(search);
  return failed ? 2 : 0;
}
