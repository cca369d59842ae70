#include "sdk/generators.hpp"

namespace troupe::detail {

SdkFiles luau_sdk(const SdkSubject&) {
    return {};
}

} // namespace troupe::detail
