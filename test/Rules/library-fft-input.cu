// RUN: check-rule %s %t

#include <cufft.h>

void use(float *);

void read_again(cufftHandle plan, float *in, cufftComplex *out) {
  // DIAG: :[[@LINE+1]]:3: warning: hipFFT may overwrite the input of a real-to-complex transform
  cufftExecR2C(plan, in, out);
  use(in);
}

void repeated(cufftHandle plan, double *in, cufftDoubleComplex *out) {
  for (int i = 0; i < 2; ++i)
    // DIAG: :[[@LINE+1]]:5: warning: hipFFT may overwrite
    cufftExecD2Z(plan, in, out);
  cudaFree(in);
}

void in_place(cufftHandle plan, float *data) {
  cufftExecR2C(plan, (cufftReal *)data, reinterpret_cast<cufftComplex *>(data));
  use(data);
}

void there_and_back(cufftHandle plan, float *in, cufftComplex *out) {
  cufftExecR2C(plan, in, out);
  cufftExecC2R(plan, out, in);
  use(in);
}

static void forward(cufftHandle plan, float *in, cufftComplex *out) { cufftExecR2C(plan, in, out); }

void freed_by_caller(cufftHandle plan, float *signal, cufftComplex *out) {
  forward(plan, signal, out);
  cudaFree(signal);
}
