// Sparse matrix times vector: CSR with a sub-warp for each row, and COO with a segmented reduction.
#include <cstdio>
#include <vector>

#include <cuda_runtime.h>

typedef int IndexType;
typedef double ValueType;

template <unsigned int THREADS_PER_ROW>
__launch_bounds__(128) __global__
void spmv_csr_vector_kernel(const IndexType num_rows, const IndexType * Ap, const IndexType * Aj,
                            const ValueType * Ax, const ValueType * x, ValueType * y)
{
    const IndexType thread_lane = threadIdx.x & (THREADS_PER_ROW - 1);
    const IndexType num_vectors = blockDim.x * gridDim.x / THREADS_PER_ROW;
    // Rows end at different times, so each vector names only its own lanes.
    const unsigned vector_mask = (0xffffffffu >> (32 - THREADS_PER_ROW)) << ((threadIdx.x & 31) - thread_lane);

    for (IndexType row = (blockDim.x * blockIdx.x + threadIdx.x) / THREADS_PER_ROW; row < num_rows; row += num_vectors)
    {
        IndexType bound = thread_lane < 2 ? Ap[row + thread_lane] : 0;
        const IndexType row_start = __shfl_sync(vector_mask, bound, 0, THREADS_PER_ROW);
        const IndexType row_end   = __shfl_sync(vector_mask, bound, 1, THREADS_PER_ROW);

        ValueType sum = 0;
        for (IndexType jj = row_start + thread_lane; jj < row_end; jj += THREADS_PER_ROW)
            sum += Ax[jj] * __ldg(&x[Aj[jj]]);
        for (int offset = THREADS_PER_ROW / 2; offset > 0; offset >>= 1)
            sum += __shfl_down_sync(vector_mask, sum, offset, THREADS_PER_ROW);
        if (thread_lane == 0)
            y[row] = sum;
    }
}

__global__
void spmv_coo_flat_kernel(const IndexType num_entries, const IndexType * Ai, const IndexType * Aj,
                          const ValueType * Ax, const ValueType * x, ValueType * y)
{
    const IndexType n = blockDim.x * blockIdx.x + threadIdx.x;
    const unsigned active = __ballot_sync(0xffffffff, n < num_entries);
    if (n >= num_entries)
        return;

    const int lane = threadIdx.x % warpSize;
    const IndexType row = Ai[n];
    ValueType value = Ax[n] * x[Aj[n]];

    const IndexType previous = __shfl_up_sync(active, row, 1);
    const unsigned heads = __ballot_sync(active, lane == 0 || previous != row);
    const int head = 31 - __clz(heads & (0xffffffffu >> (31 - lane)));
    for (int offset = 1; offset < warpSize; offset *= 2)
    {
        const ValueType left = __shfl_up_sync(active, value, offset);
        if (lane - offset >= head)
            value += left;
    }
    if (lane == __popc(active) - 1 || (heads >> lane & 2))
        atomicAdd(y + row, value);
}

template <typename T>
T * to_device(const std::vector<T>& host)
{
    T * device = 0;
    cudaMalloc(&device, host.size() * sizeof(T));
    cudaMemcpy(device, &host[0], host.size() * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

static void report(const char * name, ValueType * y, IndexType num_rows)
{
    std::vector<ValueType> host(num_rows);
    const cudaError_t error = cudaMemcpy(&host[0], y, num_rows * sizeof(ValueType), cudaMemcpyDeviceToHost);
    ValueType checksum = 0;
    for (IndexType i = 0; i < num_rows; i++)
        checksum += host[i] * (i + 1);
    printf("%-8s %.2f%s\n", name, checksum, error == cudaSuccess ? "" : " FAILED");
    cudaMemset(y, 0, num_rows * sizeof(ValueType));
}

int main(void)
{
    const IndexType N = 203;
    std::vector<IndexType> Ap(1, 0), Ai, Aj;
    std::vector<ValueType> Ax, x;
    for (IndexType i = 0; i < N; i++)
    {
        for (IndexType k = 0; k < (i * i + 3 * i) % 47; k++)
        {
            Ai.push_back(i);
            Aj.push_back((i + 13 * k) % N);
            Ax.push_back(0.5 * ((i + k) % 9) - 1);
        }
        Ap.push_back(Aj.size());
        x.push_back(0.5 * (i % 11));
    }
    IndexType * dAp = to_device(Ap), * dAi = to_device(Ai), * dAj = to_device(Aj);
    ValueType * dAx = to_device(Ax), * dx = to_device(x), * dy = to_device(std::vector<ValueType>(N));

    spmv_csr_vector_kernel<4> <<<2, 128>>> (N, dAp, dAj, dAx, dx, dy);
    report("csr/4", dy, N);
    spmv_csr_vector_kernel<32> <<<3, 128>>> (N, dAp, dAj, dAx, dx, dy);
    report("csr/32", dy, N);
    spmv_coo_flat_kernel <<<(Aj.size() + 255) / 256, 256>>> (Aj.size(), dAi, dAj, dAx, dx, dy);
    report("coo", dy, N);
    return 0;
}
