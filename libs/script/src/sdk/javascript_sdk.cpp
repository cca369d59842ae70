#include "sdk/generators.hpp"

namespace troupe::detail {

SdkFiles javascript_sdk(const SdkSubject&) {
    return {};
}

} // namespace troupe::detail
