// What rendered kernels need of CUDA C++. It includes no header, so NVRTC needs none installed.
// Rendered code has unused variables, whose warnings would hide a real error in the log.
#pragma nv_diag_suppress 177, 550
#define KERNEL extern "C" __global__ __launch_bounds__(KF_BOUNDS)
// Not static, or each unused function would add a warning to the log of a real error.
#define FUNCTION __device__ __forceinline__
#define GROUP ((int) blockIdx.x)
#define GROUPS ((int) gridDim.x)
#define LANE ((int) threadIdx.x)
#define BARRIER __syncthreads()
#define boolean bool
#define kf_byte signed char

#define KF_HAS_DOUBLE
#define KF_INFINITY __int_as_float(0x7f800000)
#define KF_NAN __int_as_float(0x7fc00000)
#define KF_BODY FUNCTION
#define KF_OVERLOAD FUNCTION
#define KF_GLOBAL
#define KF_LOCAL
#define KF_PRIVATE
#define KF_RESTRICT __restrict__
#define KF_GROUP_MEMORY __shared__
#define KF_ALIGNED __align__(16)
#define KF_LOAD(x, i) (((volatile int*) (x))[i])
#define KF_STORE(x, i, v) (((volatile int*) (x))[i] = (v))
#define KF_FENCE __threadfence()

// C++'s own long has 32 bits on Windows.
#define long long long

FUNCTION int kf_popcount(int v) { return __popc(v); }
FUNCTION int kf_popcount(long v) { return __popcll(v); }
FUNCTION int kf_clz(int v) { return __clz(v); }
FUNCTION int kf_clz(long v) { return __clzll(v); }
FUNCTION int kf_ctz(int v) { return __clz(__brev(v)); }
FUNCTION int kf_ctz(long v) { return __clzll(__brevll(v)); }

#define KF_ATOMIC(name, Word) \
    FUNCTION int kf_##name(int* x, int v) { return name(x, v); } \
    FUNCTION long kf_##name(long* x, long v) { return (long) name((Word*) x, (Word) v); }
KF_ATOMIC(atomicAdd, unsigned long)
KF_ATOMIC(atomicAnd, unsigned long)
KF_ATOMIC(atomicOr, unsigned long)
KF_ATOMIC(atomicXor, unsigned long)
KF_ATOMIC(atomicMin, long)
KF_ATOMIC(atomicMax, long)
FUNCTION int kf_atomicCas(int* x, int expected, int v) { return atomicCAS(x, expected, v); }
FUNCTION long kf_atomicCas(long* x, long expected, long v) {
    return (long) atomicCAS((unsigned long*) x, (unsigned long) expected, (unsigned long) v);
}

#define KF_SWAP_UNTIL_DONE(R, I, toBits, toReal, name, updated) \
    FUNCTION R name(R* x, R v) { \
        for (I expected = kf_atomicAdd((I*) x, (I) 0); ; ) { \
            R old = toReal(expected); \
            I found = kf_atomicCas((I*) x, expected, toBits(updated)); \
            if (found == expected) return old; \
            expected = found; \
        } \
    }
#define KF_REAL_ATOMICS(R, I, toBits, toReal) \
    FUNCTION R kf_min(R x, R y); \
    FUNCTION R kf_max(R x, R y); \
    FUNCTION R kf_atomicCas(R* x, R expected, R v) { return toReal(kf_atomicCas((I*) x, toBits(expected), toBits(v))); } \
    KF_SWAP_UNTIL_DONE(R, I, toBits, toReal, kf_atomicMin, kf_min(old, v)) \
    KF_SWAP_UNTIL_DONE(R, I, toBits, toReal, kf_atomicMax, kf_max(old, v))
KF_REAL_ATOMICS(float, int, __float_as_int, __int_as_float)
KF_REAL_ATOMICS(double, long, __double_as_longlong, __longlong_as_double)
FUNCTION float kf_atomicAdd(float* x, float v) { return atomicAdd(x, v); }
#if __CUDA_ARCH__ >= 600
FUNCTION double kf_atomicAdd(double* x, double v) { return atomicAdd(x, v); }
#else
KF_SWAP_UNTIL_DONE(double, long, __double_as_longlong, __longlong_as_double, kf_atomicAdd, old + v)
#endif
