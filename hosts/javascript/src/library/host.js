// What the C++ half of the host calls. See `Library` in host.hpp.

export { describeError } from "./console.js";
export { settleDefinitions } from "./ecs/definitions.js";
export { expiredColumn } from "./ecs/batches.js";
export { check, instantiate } from "./scripts.js";
export { Tagged, pathOf, subscriptionOf, toPlain } from "./values.js";
