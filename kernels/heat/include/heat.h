#pragma once

#include <cuda_runtime.h>

/// A plate on the device, with fixed temperatures along its edge.
struct Plate {
  int nx, ny;
  float *now, *next;
};

void diffuse(Plate &plate, float rate, cudaStream_t stream);

/// The largest change that the last step made.
float residual(const Plate &plate, cudaStream_t stream);
