#pragma once

// Which instruction sets Highway compiles this layer's vector code for. It comes before Highway.

// The fallback must have four lanes. Highway withholds that from g++ 12.2 because of a fault in
// integer multiplication, which is not used here.
#define HWY_BROKEN_EMU128 0

// Vectors of unknown size cannot be members of a struct. Arm processors use NEON instead.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
