// RUN: %nvcc -w -c %s -o /dev/null
// RUN: check-rule %s %t
#define BINS 8

template <int Size> int count(const int rows, int columns) {
  const int fixed = 4;
  int twice = 2 * columns;
  int a[rows] = {0};
  // CHECK: int a[rows]; __builtin_memset(a, 0, sizeof a);
  float b[twice + 1][2] = {0.0f};
  // CHECK: float b[twice + 1][2]; __builtin_memset(b, 0, sizeof b);
#ifdef WITH_VALUES
  int some[rows] = {1, 2};
  // DIAG: :[[@LINE-1]]:20: warning: Clang cannot initialise an array of run-time length;
#endif
  static int bytes[sizeof columns] = {0};
  // CHECK: static int bytes[sizeof columns] = {0};
  int c[fixed] = {0}, d[BINS] = {0}, e[Size] = {0};
  // CHECK: int c[fixed] = {0}, d[BINS] = {0}, e[Size] = {0};
  a[columns] = {0};
  // CHECK: a[columns] = {0};
  return a[0] + b[0][0] + c[0] + d[0] + e[0];
}

int main() { return count<2>(3, 1); }
