#include "histogram.h"

#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "error: %s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

static std::string makeText(size_t length) {
  const char *words[] = {"the", "quick", "brown", "fox", "jumps", "over", "a", "lazy", "dog"};
  std::minstd_rand random;
  std::string text;
  while (text.size() < length)
    text.append(words[random() % std::size(words)]).push_back(' ');
  return text;
}

int main() {
  std::string text = makeText(20000);

  char *deviceText;
  Counts *deviceCounts;
  check(cudaMalloc(&deviceText, text.size()));
  check(cudaMalloc(&deviceCounts, sizeof(Counts)));
  check(cudaMemcpy(deviceText, text.data(), text.size(), cudaMemcpyHostToDevice));
  check(cudaMemset(deviceCounts, 0, sizeof(Counts)));

  check(countLetters(deviceText, text.size(), deviceCounts));

  Counts counts;
  check(cudaMemcpy(&counts, deviceCounts, sizeof(Counts), cudaMemcpyDeviceToHost));
  check(cudaFree(deviceText));
  check(cudaFree(deviceCounts));

  for (int i = 0; i < kLetters; ++i) {
    std::string bar(counts.letters[i] / 50, '#');
    std::printf("%c %5u %s\n", 'a' + i, counts.letters[i], bar.c_str());
  }
  std::printf("%u vowels in %zu characters, checksum %08x\n", counts.vowels, text.size(),
              counts.checksum);
}
