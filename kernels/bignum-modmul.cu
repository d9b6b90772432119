// Powers modulo the prime 2^128 - 159, on carry chains in PTX with a portable twin for the host.
#include <cstdint>
#include <cstdio>

#ifdef __CUDACC__
# define HOST_DEVICE __host__ __device__ __forceinline__
#else
# define HOST_DEVICE inline
#endif

struct __align__(16) fp_t {
    uint32_t limb[4];

    // Adds b and returns the carry out.
    HOST_DEVICE uint32_t add(const fp_t& b)
    {
        uint32_t carry = 0;
#ifdef __CUDA_ARCH__
        asm("add.cc.u32  %0, %0, %5;\n\t"
            "addc.cc.u32 %1, %1, %6;\n\t"
            "addc.cc.u32 %2, %2, %7;\n\t"
            "addc.cc.u32 %3, %3, %8;\n\t"
            "addc.u32    %4, 0, 0;"
            : "+r"(limb[0]), "+r"(limb[1]), "+r"(limb[2]), "+r"(limb[3]), "=r"(carry)
            : "r"(b.limb[0]), "r"(b.limb[1]), "r"(b.limb[2]), "r"(b.limb[3]));
#else
        for (int i = 0; i < 4; i++) {
            uint64_t sum = (uint64_t)limb[i] + b.limb[i] + carry;
            limb[i] = (uint32_t)sum, carry = sum >> 32;
        }
#endif
        return carry;
    }

    // acc = low half of a*b + acc + carry; returns the high half.
    static HOST_DEVICE uint32_t mac(uint32_t& acc, uint32_t a, uint32_t b, uint32_t carry)
    {
#ifdef __CUDA_ARCH__
        uint32_t hi;
        asm("{ .reg.u32 lo;\n"
            "  mad.lo.cc.u32 lo, %2, %3, %4;\n"
            "  madc.hi.u32   %1, %2, %3, 0;\n"
            "  add.cc.u32    %0, %0, lo;\n"
            "  addc.u32      %1, %1, 0; }"
            : "+r"(acc), "=&r"(hi) : "r"(a), "r"(b), "r"(carry));
        return hi;
#else
        uint64_t wide = (uint64_t)a * b + acc + carry;
        acc = (uint32_t)wide;
        return wide >> 32;
#endif
    }

    friend HOST_DEVICE fp_t operator*(const fp_t& a, const fp_t& b)
    {
        uint32_t wide[8] = {0};
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
                wide[i+4] = mac(wide[i+j], a.limb[i], b.limb[j], wide[i+4]);

        fp_t ret;
        uint32_t top = 0;
        for (int i = 0; i < 4; i++)
            top = mac(ret.limb[i] = wide[i], wide[i+4], 159, top);
        while (top)
            top = ret.add(fp_t{{top * 159}});
        return ret;
    }

    HOST_DEVICE fp_t pow(uint32_t exponent) const
    {
        fp_t ret{{1}}, square = *this;
        for (; exponent; exponent >>= 1, square = square * square)
            if (exponent & 1)
                ret = ret * square;
        return ret;
    }

    __device__ fp_t shfl_bfly(uint32_t lane_mask) const
    {
        fp_t ret;
        for (int i = 0; i < 4; i++)
            asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 0x1f, 0xffffffff;"
                         : "=r"(ret.limb[i]) : "r"(limb[i]), "r"(lane_mask));
        return ret;
    }
};

__global__ void product_of_powers(fp_t* out, fp_t base)
{
    fp_t x = base.pow(threadIdx.x * threadIdx.x + 1);
#pragma unroll 1
    for (uint32_t mask = 1; mask < warpSize; mask <<= 1)
        x = x * x.shfl_bfly(mask);
    if (threadIdx.x % warpSize == 0)
        out[threadIdx.x / warpSize] = x;
}

int main()
{
    const fp_t base{{0xfffffffb, 0x9e3779b9, 0xffffffff, 0xdeadbeef}};
    fp_t *d_out, out[3];
    cudaMalloc(&d_out, sizeof(out));
    product_of_powers<<<1, 96>>>(d_out, base);
    if (cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost) != cudaSuccess)
        return 1;

    for (uint32_t warp = 0; warp < 3; warp++) {
        uint32_t exponent = 0;
        for (uint32_t t = 32 * warp; t < 32 * warp + 32; t++)
            exponent += t * t + 1;
        const uint32_t* l = out[warp].limb;
        printf("%08x%08x%08x%08x %s\n", l[3], l[2], l[1], l[0],
               base.pow(exponent).limb[0] == l[0] ? "as on the host" : "WRONG");
    }
}
