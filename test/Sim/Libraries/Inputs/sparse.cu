#include "arrays.h"
#include <cusparse.h>

static cusparseDnVecDescr_t vector(double *values, int size = 4) {
  cusparseDnVecDescr_t x;
  OK(cusparseCreateDnVec(&x, size, values, CUDA_R_64F));
  return x;
}

int main() {
  cusparseHandle_t h;
  OK(cusparseCreate(&h));
  const double two = 2, one = 1, zero = 0;
  int *offsets = array({0, 3, 5, 8, 10}), *columns = array({0, 1, 3, 0, 1, 1, 2, 3, 0, 3});
  double *values = array<double>({8, 1, -2, 3, 4, -1, 5, 2, 1, 2}), *y = numbers<double>(12, 7);
  char *buffer = numbers<char>(1 << 16);
  size_t bytes;
  cusparseSpMatDescr_t csr, csc, coo;
  OK(cusparseCreateCsr(&csr, 4, 4, 10, offsets, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                       CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
  OK(cusparseCreateCsc(&csc, 4, 4, 10, offsets, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                       CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
  OK(cusparseCreateCoo(&coo, 4, 4, 3, array<int64_t>({1, 1, 4}), array<int64_t>({2, 4, 1}), values, CUSPARSE_INDEX_64I,
                       CUSPARSE_INDEX_BASE_ONE, CUDA_R_64F));
  auto x = vector(numbers<double>(4)), out = vector(y);
  for (auto a : {csr, csc, coo})
    for (auto op : {CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE}) {
      OK(cusparseSpMV_bufferSize(h, op, &two, a, x, &one, out, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, &bytes));
      OK(cusparseSpMV(h, op, &two, a, x, &one, out, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, numbers<char>(bytes + 1)));
      show("SpMV", y, 4);
    }

  cusparseDnMatDescr_t b, c;
  OK(cusparseCreateDnMat(&b, 3, 4, 5, numbers<double>(15), CUDA_R_64F, CUSPARSE_ORDER_ROW));
  OK(cusparseCreateDnMat(&c, 4, 3, 4, y, CUDA_R_64F, CUSPARSE_ORDER_COL));
  OK(cusparseSpMM(h, CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE, &one, csr, b, &zero, c, CUDA_R_64F,
                  CUSPARSE_SPMM_ALG_DEFAULT, buffer));
  show("SpMM", y, 12);

  cusparseSpVecDescr_t few;
  OK(cusparseCreateSpVec(&few, 4, 2, array({1, 3}), array<double>({7, 9}), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                         CUDA_R_64F));
  OK(cusparseScatter(h, few, out));
  show("scatter", y, 4);

  cusparseMatDescr_t general;
  csrilu02Info_t info;
  int pivot;
  OK(cusparseCreateMatDescr(&general));
  OK(cusparseCreateCsrilu02Info(&info));
  OK(cusparseDcsrilu02_analysis(h, 4, 10, general, values, offsets, columns, info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer));
  OK(cusparseDcsrilu02(h, 4, 10, general, values, offsets, columns, info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer));
  OK(cusparseXcsrilu02_zeroPivot(h, info, &pivot));
  show("ILU", values, 10);
  show("zero pivot", &pivot, 1);

  for (auto fill : {CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER})
    for (auto op : {CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE}) {
      auto diagonal = fill == CUSPARSE_FILL_MODE_LOWER ? CUSPARSE_DIAG_TYPE_UNIT : CUSPARSE_DIAG_TYPE_NON_UNIT;
      cusparseSpSVDescr_t solve;
      OK(cusparseSpMatSetAttribute(csr, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
      OK(cusparseSpMatSetAttribute(csr, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
      OK(cusparseSpSV_createDescr(&solve));
      OK(cusparseSpSV_bufferSize(h, op, &two, csr, x, out, CUDA_R_64F, CUSPARSE_SPSV_ALG_DEFAULT, solve, &bytes));
      OK(cusparseSpSV_analysis(h, op, &two, csr, x, out, CUDA_R_64F, CUSPARSE_SPSV_ALG_DEFAULT, solve, numbers<char>(bytes + 1)));
      OK(cusparseSpSV_solve(h, op, &two, csr, x, out, CUDA_R_64F, CUSPARSE_SPSV_ALG_DEFAULT, solve));
      show("SpSV", y, 4);
    }
  OK(cusparseDestroy(h));
}
