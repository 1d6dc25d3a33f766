// A chess engine's distance term: knights score more the fewer moves they are from the enemy king,
// going round the other men.
//
//   c++ -std=c++17 tropism.cpp $(pkg-config --cflags --libs hoptable) -o tropism
//   ./tropism 6k1/8/8/4N3/8/8/8/n3K3
#include <hoptable.h>

#include <iostream>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

int32_t check(int32_t result) {
    if (result < HOPTABLE_UNREACHABLE) throw std::runtime_error(hoptable_error_message());
    return result;
}

template <class T> using Handle = std::unique_ptr<T, void (*)(T *)>;

template <class T, class Make, class... Arguments>
Handle<T> own(void (*release)(T *), Make make, Arguments... arguments) {
    T *handle;
    check(make(arguments..., &handle));
    return {handle, release};
}

// The bitboard keeps what it needs, so the piece can go.
Handle<hoptable_bitboard> knight_distances() {
    auto knight = own(hoptable_piece_free, hoptable_piece_parse, "knight");
    return own(hoptable_bitboard_free, hoptable_bitboard_new, knight.get(), 8, 8);
}

// A position as engines hold it, with a1 as square 0 and h8 as square 63.
struct Position {
    std::string men = std::string(64, ' ');
    uint64_t occupied = 0;

    explicit Position(const std::string &fen) {
        int rank = 7, file = 0;
        for (char letter : fen.substr(0, fen.find(' '))) {
            if (letter == '/') rank--, file = 0;
            else if (letter >= '1' && letter <= '8') file += letter - '0';
            else place(letter, rank, file++);
        }
    }

    void place(char man, int rank, int file) {
        if (rank < 0 || file > 7) throw std::runtime_error("the position runs off the board");
        men[8 * rank + file] = man;
        occupied |= uint64_t{1} << (8 * rank + file);
    }
};

int tropism(const hoptable_bitboard *knights, const Position &position, char knight, char enemy_king) {
    // By the number of moves. A knight that needs more, or is shut in, scores nothing.
    static const int centipawns[] = {0, 40, 25, 12, 5};
    auto king = position.men.find(enemy_king);
    if (king == std::string::npos) throw std::runtime_error("each side needs a king");
    int score = 0;
    for (uint32_t square = 0; square < 64; square++) {
        if (position.men[square] != knight) continue;
        int moves = check(hoptable_bitboard_distance(knights, square, king, {position.occupied, 0}));
        if (moves != HOPTABLE_UNREACHABLE && moves < int(std::size(centipawns))) score += centipawns[moves];
    }
    return score;
}

}  // namespace

int main(int argc, char **argv) try {
    if (argc != 2) throw std::runtime_error("give one position, in FEN");
    auto knights = knight_distances();
    Position position(argv[1]);
    int white = tropism(knights.get(), position, 'N', 'k');
    int black = tropism(knights.get(), position, 'n', 'K');
    std::cout << "white " << white << ", black " << black << '\n';
} catch (const std::exception &error) {
    std::cerr << "tropism: " << error.what() << '\n';
    return 1;
}
