#include "sdk/generators.hpp"

namespace troupe::detail {

SdkFiles php_sdk(const SdkSubject&) {
    return {};
}

} // namespace troupe::detail
