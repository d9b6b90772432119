// Runs kernels.cl as HIP, or as OpenCL with -DOPENCL="PATH". For each kernel it prints the name, the
// seconds of its fastest launch and the sum of its results.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

constexpr size_t count = 1 << 24, bytes = count * sizeof(float);

static void check(int status) {
  if (status)
    std::exit(1);
}

#ifdef OPENCL
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <fstream>
#include <iterator>
#define KERNEL(name) #name, #name

struct Device {
  using Kernel = const char *;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_mem buffers[3];

  Device() {
    cl_platform_id platform;
    cl_device_id cpu;
    check(clGetPlatformIDs(1, &platform, nullptr) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &cpu, nullptr));
    context = clCreateContext(nullptr, 1, &cpu, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueueWithProperties(context, cpu, nullptr, nullptr);
    std::ifstream file(OPENCL);
    std::string text(std::istreambuf_iterator<char>(file), {});
    const char *source = text.c_str();
    program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    check(clBuildProgram(program, 1, &cpu, "", nullptr, nullptr));
    for (cl_mem &buffer : buffers)
      buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
  }
  void write(int buffer, const float *from) {
    check(clEnqueueWriteBuffer(queue, buffers[buffer], true, 0, bytes, from, 0, nullptr, nullptr));
  }
  void read(int buffer, float *to) {
    check(clEnqueueReadBuffer(queue, buffers[buffer], true, 0, bytes, to, 0, nullptr, nullptr));
  }
  void run(Kernel name, const size_t *threads, const size_t *block, int n) {
    cl_kernel kernel = clCreateKernel(program, name, nullptr);
    for (int i = 0; i < 3; ++i)
      check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
    check(clSetKernelArg(kernel, 3, sizeof n, &n) ||
          clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, threads, block, 0, nullptr, nullptr) || clFinish(queue));
    clReleaseKernel(kernel);
  }
};
#else
#include <hip/hip_runtime.h>
#define KERNEL(name) #name, name
#define __kernel __global__
#define __global
#undef __local
#define __local __shared__
#define get_local_id(axis) (axis ? threadIdx.y : threadIdx.x)
#define get_group_id(axis) (axis ? blockIdx.y : blockIdx.x)
#define get_global_id(axis) (get_group_id(axis) * (axis ? blockDim.y : blockDim.x) + get_local_id(axis))
#define get_global_size(axis) (gridDim.x * blockDim.x)
#define barrier(fence) __syncthreads()
#define atomic_add atomicAdd
#define rsqrt rsqrtf
#include "kernels.cl"

struct Device {
  using Kernel = decltype(&stream);
  float *buffers[3];

  Device() {
    for (float *&buffer : buffers)
      check(hipMalloc(&buffer, bytes));
  }
  void write(int buffer, const float *from) { check(hipMemcpy(buffers[buffer], from, bytes, hipMemcpyHostToDevice)); }
  void read(int buffer, float *to) { check(hipMemcpy(to, buffers[buffer], bytes, hipMemcpyDeviceToHost)); }
  void run(Kernel kernel, const size_t *threads, const size_t *block, int n) {
    kernel<<<dim3(threads[0] / block[0], threads[1] / block[1]), dim3(block[0], block[1])>>>(
        buffers[0], buffers[1], buffers[2], n);
    check(hipDeviceSynchronize());
  }
};
#endif

int main() {
  const struct {
    const char *name;
    Device::Kernel kernel;
    size_t threads[2], block[2];
    int n;
  } launches[] = {
      {KERNEL(stream), {count, 1}, {256, 1}, count},
      {KERNEL(stencil), {4096, 4096}, {16, 16}, 4096},
      {KERNEL(product), {512, 512}, {16, 16}, 512},
      {KERNEL(nbody), {8192, 1}, {256, 1}, 8192},
      {KERNEL(histogram), {count / 16, 1}, {256, 1}, count},
      {KERNEL(reduction), {count, 1}, {256, 1}, count},
  };
  Device device;
  std::vector<float> host(count);
  std::minstd_rand random;
  for (int buffer : {0, 1}) {
    std::generate(host.begin(), host.end(), [&] { return random() % 4096 / 4096.0f; });
    device.write(buffer, host.data());
  }
  for (const auto &launch : launches) {
    std::fill(host.begin(), host.end(), 0);
    device.write(2, host.data());
    double fastest = 1e9;
    for (int round = 0; round < 8; ++round) {
      auto start = std::chrono::steady_clock::now();
      device.run(launch.kernel, launch.threads, launch.block, launch.n);
      fastest = std::min(fastest, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    device.read(2, host.data());
    std::printf("%s %.6f %.9g\n", launch.name, fastest, std::accumulate(host.begin(), host.end(), 0.0));
  }
}
