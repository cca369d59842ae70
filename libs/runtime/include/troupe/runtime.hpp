#pragma once

#include <troupe/runtime/dump.hpp>
#include <troupe/runtime/runtime.hpp>
#include <troupe/runtime/sdk.hpp>
