#include "sdk/generators.hpp"

namespace troupe::detail {

SdkFiles cpp_sdk(const SdkSubject&) {
    return {};
}

} // namespace troupe::detail
