// RUN: check-rule %s %t
#include <cublas_v2.h>

struct Problem {
  cublasOperation_t left, right;
};

int rows(cublasOperation_t op, const Problem &p, cublasFillMode_t fill, int m) {
  // CHECK: if (op != HIPBLAS_OP_N)
  if (op)
    // CHECK: return (p.right != HIPBLAS_OP_N) ? m : 1;
    return p.right ? m : 1;
  // CHECK: if (!(fill != HIPBLAS_FILL_MODE_LOWER) && m)
  if (!fill && m)
    // DIAG: :[[@LINE+1]]:18: warning: the members of 'cublasOperation_t' have other numbers
    return "NTC"[op];
  // CHECK: return HIPBLAS_OP_T == op && m ? 1 : 0;
  return CUBLAS_OP_T == op && m ? 1 : 0;
}

// CHECK: int other(int op) { return op ? 1 : 2; }
int other(int op) { return op ? 1 : 2; }
