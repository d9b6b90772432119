// RUN: check-rule %s %t

// A build file carries the flag.
// RUN: mkdir %t/tree && cp %s %t/tree/a.cu && echo 'project(A CUDA)' > %t/tree/CMakeLists.txt
// RUN: hipshift translate %t/tree -o %t/built 2>&1 | not grep warning:
// A script that supports ROCm already is left alone, and so does not.
// RUN: echo 'if IS_ROCM: torch.utils.cpp_extension.CUDAExtension("a", ["a.cu"])' > %t/tree/setup.py
// RUN: hipshift translate %t/tree -o %t/ported 2>&1 | grep 'warning: .*dialect-type-pun'

__global__ void direct(float *rows, int pivot, float *sum) {
  float *row = rows + 4 * threadIdx.x;
  reinterpret_cast<unsigned *>(row)[pivot] ^= 0x80000000u;
  // CHECK: reinterpret_cast<unsigned *>(row)[pivot] ^=
  // DIAG: :[[@LINE-2]]:3: warning: this memory is written as 'unsigned int' and read as 'float', {{.*}} [dialect-type-pun]
  *sum = row[0] + row[1];
}

__device__ void negate(float &x) { (int &)x ^= 1 << 31; }
// DIAG: :[[@LINE-1]]:36: warning: this memory is written as 'int' and read as 'float'
__global__ void helper(float *row, int pivot, float *sum) {
  negate(row[pivot]);
  *sum = row[0];
}

__global__ void element(float *row, int pivot, float *sum) {
  int *bits = (int *)&row[pivot];
  // DIAG: :[[@LINE-1]]:15: warning: this memory is written as 'int' and read as 'float'
  *bits ^= 1 << 31;
  *sum = row[0];
}

__global__ void slot(float *state, int i) { state[4 + i] = *(int *)(state + 2); }

__global__ void harmless(float *row, int i, int n, int *out) {
  extern __shared__ float values[];
  int *indices = (int *)(values + n);
  indices[i] = 1;
  out[0] = values[threadIdx.x];

  row[i] = 1;
  out[1] = *(int *)&row[i] + ((unsigned char *)row)[n];
  __syncthreads();
  out[2] = ((int *)row)[n] + ((unsigned *)out)[n];
}

__global__ void either(void *data, bool isFloat, int i) {
  if (isFloat)
    ((float *)data)[i] += 1;
  else
    ((int *)data)[0] += 1;
}

template <class T, class U> __device__ T *as(U *p) { return reinterpret_cast<T *>(p); }
// DIAG: :[[@LINE-1]]:61: warning: this memory is written as 'unsigned int' and read as 'float'
__global__ void converter(float *row, int i, float *sum) {
  as<unsigned>(row)[i] ^= 1u << 31;
  *sum = row[0];
}

struct View {
  float *data;
  __device__ unsigned &bits(int i) { return reinterpret_cast<unsigned &>(data[i]); }
  // DIAG: :[[@LINE-1]]:45: warning: this memory is written as 'unsigned int' and read as 'float'
  __device__ int &word(int i) { return reinterpret_cast<int &>(data[i]); }
};
__global__ void accessor(View v, int i, float *sum) {
  v.bits(i) ^= 1u << 31;
  *sum = v.data[0];
}
__global__ void sameIndexOrOtherObject(View v, View other, int i, float *sum) {
  v.word(i) = 1;
  *sum = v.data[i] + other.data[0];
}
