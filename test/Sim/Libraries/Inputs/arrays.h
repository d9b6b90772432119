// Arrays of small whole numbers, printed to three places so that any right library prints the same.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#define OK(call) \
  if (int status = int(call)) \
  printf("line %d: status %d\n", __LINE__, status), exit(1)

template <class T> T *array(std::initializer_list<T> values) {
  T *data;
  OK(cudaMallocManaged(&data, values.size() * sizeof(T)));
  int i = 0;
  for (T value : values)
    data[i++] = value;
  return data;
}

template <class T> T *numbers(int count, int period = 11) {
  T *data;
  OK(cudaMallocManaged(&data, count * sizeof(T)));
  for (int i = 0; i < count; ++i)
    data[i] = T(float((i * i + 3 * i) % period - period / 2));
  return data;
}

// By columns. Its diagonal dominates, so its symmetric part is positive definite.
template <class T> T *dominant(int n) {
  T *data = numbers<T>(n * n, 7);
  for (int i = 0; i < n; ++i)
    data[i * n + i] = 4 * n + i;
  return data;
}

template <class T> void show(const char *name, const T *data, int count, bool magnitudes = false) {
  OK(cudaDeviceSynchronize());
  printf("%s:", name);
  for (int i = 0; i < count; ++i) {
    double value = std::round(double(data[i]) * 1000) / 1000 + 0.0;
    printf(" %g", magnitudes ? std::fabs(value) : value);
  }
  printf("\n");
}
