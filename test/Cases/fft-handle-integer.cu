// RUN: env ARCHS="gfx942 gfx1100" check-rule %s %t
// Marks a plan that is not made yet with -1. cufftHandle is an int; hipfftHandle is a pointer.
#include <cufft.h>

class Spectrum {
public:
  ~Spectrum() { release(); }

  bool transform(cufftComplex *samples, int length) {
    if (plan_ == -1 || length != length_) {
      release();
      if (cufftPlan1d(&plan_, length, CUFFT_C2C, 1) != CUFFT_SUCCESS) return false;
      length_ = length;
    }
    return cufftExecC2C(plan_, samples, samples, CUFFT_FORWARD) == CUFFT_SUCCESS;
  }

private:
  void release() {
    if (plan_ != -1) cufftDestroy(plan_);
    plan_ = -1;
  }

  cufftHandle plan_ = -1;
  int length_ = 0;
};

bool forward(cufftComplex *samples, int length) { return Spectrum().transform(samples, length); }

// CHECK: if ((long long)plan_ == -1 || length != length_) {
// CHECK: plan_ = (hipfftHandle)-1;
// CHECK: hipfftHandle plan_ = (hipfftHandle)-1;
