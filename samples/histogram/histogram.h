#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include <cuda_runtime.h>

constexpr int kLetters = 26;

struct Counts {
  unsigned letters[kLetters];
  unsigned vowels;
  unsigned checksum;
};

// Adds the letters of `text` to `counts`. Both are in device memory.
cudaError_t countLetters(const char *text, int length, Counts *counts);

#endif
