#include "arrays.h"
#include <cufft.h>

static cufftDoubleComplex *z(double *p) { return reinterpret_cast<cufftDoubleComplex *>(p); }

int main() {
  cufftHandle plan;
  double *out = numbers<double>(120);
  OK(cufftPlan1d(&plan, 7, CUFFT_Z2Z, 2));
  OK(cufftExecZ2Z(plan, z(numbers<double>(28)), z(out), CUFFT_INVERSE));
  show("a batch of a prime length", out, 28);
  OK(cufftDestroy(plan));

  double *cube = numbers<double>(48);
  OK(cufftPlan3d(&plan, 2, 3, 4, CUFFT_Z2Z));
  OK(cufftExecZ2Z(plan, z(cube), z(cube), CUFFT_FORWARD));
  show("a cube in place", cube, 48);
  OK(cufftDestroy(plan));

  double *padded = numbers<double>(18, 7);
  OK(cufftPlan2d(&plan, 3, 5, CUFFT_D2Z));
  OK(cufftExecD2Z(plan, padded, z(padded)));
  show("real in place", padded, 18);
  OK(cufftDestroy(plan));
  OK(cufftPlan2d(&plan, 3, 5, CUFFT_Z2D));
  OK(cufftExecZ2D(plan, z(padded), out));
  show("and back", out, 15);
  OK(cufftDestroy(plan));

  int sizes[] = {2, 3}, from[] = {3, 4}, to[] = {2, 3};
  size_t bytes;
  OK(cufftCreate(&plan));
  OK(cufftMakePlanMany(plan, 2, sizes, from, 2, 1, to, 1, 6, CUFFT_Z2Z, 2, &bytes));
  OK(cufftExecZ2Z(plan, z(numbers<double>(48)), z(out), CUFFT_FORWARD));
  show("interleaved and embedded", out, 24);
  OK(cufftDestroy(plan));
}
