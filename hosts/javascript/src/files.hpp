#pragma once

#include "value.hpp"

#include <troupe/script/abi.h>

#include <unordered_map>
#include <vector>

namespace troupe::javascript {

class Host;

/// The object that stands for each version of a file. The library keeps on it whatever it makes
/// from the text, so forgetting the object forgets all that.
class Files {
public:
    [[nodiscard]] Value open(Host& host, const TroupeSource& source);

    void forget(std::uint64_t version) { by_version_.erase(version); }

    /// The version being checked, which is to be found in place of the one in use.
    const TroupeSource* candidate = nullptr;

    /// The paths of the modules whose top levels are running.
    std::vector<std::string> loading;

private:
    std::unordered_map<std::uint64_t, Value> by_version_;
};

} // namespace troupe::javascript
