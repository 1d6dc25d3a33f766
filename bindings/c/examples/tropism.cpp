// A chess engine's distance term: knights score more the fewer moves they are from the enemy king.
//
//   c++ -std=c++17 tropism.cpp $(pkg-config --cflags --libs hoptable) -o tropism
//   ./tropism 6k1/8/8/4N3/8/8/8/n3K3
#include <hoptable.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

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

// The lookup keeps its table alive, so the other handles can go.
Handle<hoptable_lookup> knight_distances() {
    auto tables = own(hoptable_tables_free, hoptable_tables_builtin);
    auto knight = own(hoptable_piece_free, hoptable_piece_parse, "knight");
    return own(hoptable_lookup_free, hoptable_lookup_new, tables.get(), knight.get(), 8, 8);
}

// FEN starts at a8, which is row 0, column 0.
std::vector<hoptable_square> squares_of(char piece, const std::string &fen) {
    std::vector<hoptable_square> found;
    hoptable_square at{0, 0};
    for (char letter : fen.substr(0, fen.find(' '))) {
        if (letter == piece) found.push_back(at);
        if (letter == '/') at = {at.row + 1, 0};
        else at.col += letter >= '1' && letter <= '8' ? letter - '0' : 1;
    }
    return found;
}

int tropism(const hoptable_lookup *lookup, const std::string &fen, char knight, char enemy_king) {
    // On 8x8 a knight reaches every square within six moves.
    static const int centipawns[] = {0, 40, 25, 12, 5, 0, 0};
    auto kings = squares_of(enemy_king, fen);
    if (kings.size() != 1) throw std::runtime_error("each side needs one king");
    int score = 0;
    for (auto square : squares_of(knight, fen))
        score += centipawns[check(hoptable_lookup_distance(lookup, square, kings[0]))];
    return score;
}

}  // namespace

int main(int argc, char **argv) try {
    if (argc != 2) throw std::runtime_error("give one position, in FEN");
    auto lookup = knight_distances();
    int white = tropism(lookup.get(), argv[1], 'N', 'k');
    int black = tropism(lookup.get(), argv[1], 'n', 'K');
    std::cout << "white " << white << ", black " << black << '\n';
} catch (const std::exception &error) {
    std::cerr << "tropism: " << error.what() << '\n';
    return 1;
}
