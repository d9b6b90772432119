// RUN: check-rule %s %t
// A program's macros stay out of the support header that takes a Toolkit header's place.
#define M 16
#define UNRELATED 1
// CHECK: #pragma push_macro("M")
// CHECK-NEXT: #undef M
// CHECK-NEXT: #include "hipshift/wmma.h"
// CHECK-NEXT: #pragma pop_macro("M")
// CHECK-NOT: push_macro
#include <mma.h>

static_assert(M == 16);
