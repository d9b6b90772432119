// Six kernels in the subset that OpenCL C and HIP share. versus.hip defines the OpenCL words for HIP.

__kernel void stream(__global const float *a, __global const float *b, __global float *out, int n) {
  int i = get_global_id(0);
  if (i < n)
    out[i] = a[i] + 3 * b[i];
}

__kernel void stencil(__global const float *in, __global const float *unused, __global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1), i = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
    out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

__kernel void product(__global const float *a, __global const float *b, __global float *out, int n) {
  __local float left[16][16], right[16][16];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    left[y][x] = a[row * n + tile + x];
    right[y][x] = b[(tile + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k)
      sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * n + column] = sum;
}

__kernel void nbody(__global const float *bodies, __global const float *masses, __global float *out, int n) {
  int i = get_global_id(0);
  float x = bodies[3 * i], y = bodies[3 * i + 1], z = bodies[3 * i + 2], ax = 0, ay = 0, az = 0;
  for (int j = 0; j < n; ++j) {
    float dx = bodies[3 * j] - x, dy = bodies[3 * j + 1] - y, dz = bodies[3 * j + 2] - z;
    float near = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f), pull = masses[j] * near * near * near;
    ax += dx * pull;
    ay += dy * pull;
    az += dz * pull;
  }
  out[i] = ax * ax + ay * ay + az * az;
}

__kernel void histogram(__global const float *in, __global const float *unused, __global float *out, int n) {
  __local int bins[256];
  int own = get_local_id(0);
  bins[own] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    atomic_add(&bins[(int)(in[i] * 255)], 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = bins[own];
}

__kernel void reduction(__global const float *in, __global const float *unused, __global float *out, int n) {
  __local float partial[256];
  int own = get_local_id(0), i = get_global_id(0);
  partial[own] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 128; step > 0; step /= 2) {
    if (own < step)
      partial[own] += partial[own + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (own == 0)
    out[get_group_id(0)] = partial[0];
}
