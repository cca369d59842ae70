#include <vector>

struct Position {
    float x, y, z;
};

struct Velocity {
    float x, y, z;
};

int main() {
    std::vector<Position> positions{{0, 0, 0}};
    std::vector<Velocity> velocities{{1, 0, 0}};

    for (std::size_t row = 0; row < positions.size(); ++row) {
        positions[row].x += velocities[row].x;
    }
    return positions[0].x == 1 ? 0 : 1;
}
