#include <cstdlib>
#include <string>

constexpr auto helper_edition = "edition 0.";

inline std::string word() {
    return "word-" + std::to_string(std::rand());
}
