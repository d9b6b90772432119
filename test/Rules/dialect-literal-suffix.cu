// RUN: %nvcc -w -ptx %s -o /dev/null
// RUN: check-rule %s %t
#define WIDE "llu"
constexpr int operator""_count(const char *, decltype(sizeof 0) n) { return n; }
const char *format = "%"WIDE"\n";
// CHECK: "%" WIDE"\n";
static_assert("abc"_count == 3);
// CHECK: "abc"_count
