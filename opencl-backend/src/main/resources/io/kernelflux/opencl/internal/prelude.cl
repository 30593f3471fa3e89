// The kernel language in OpenCL C 1.2.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define KERNEL __kernel __attribute__((reqd_work_group_size(LANES, 1, 1)))
#define FUNCTION static inline
#define boolean bool
#define IN(T) __global const T* restrict
#define OUT(T) __global T* restrict
#define INOUT(T) __global T*
#define ARRAY(T, name, N) T name[N]

#define GROUP ((int) get_group_id(0))
#define GROUPS ((int) get_num_groups(0))
#define LANE ((int) get_local_id(0))
#define SHARED(T, name, N) __local T name[N] __attribute__((aligned(16)))
// One lane has nobody to wait for, and PoCL compiles a loop of barriers very slowly.
#define BARRIER (LANES > 1 ? barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE) : (void) 0)

#define KF_OVERLOAD static inline __attribute__((overloadable))

// Only a barrier loop is compiled as OpenCL C 3, where the older atomics and volatile accesses are
// promised to work only within a group.
#if __OPENCL_C_VERSION__ >= 200
#define KF_ATOMIC(space, scope, name, update) \
    KF_OVERLOAD int kf_##name(space int* x, int v) { \
        return update((volatile space atomic_int*) x, v, memory_order_relaxed, scope); \
    }
#define KF_ATOMICS(space, scope) \
    KF_ATOMIC(space, scope, atomic_add, atomic_fetch_add_explicit) \
    KF_ATOMIC(space, scope, atomic_min, atomic_fetch_min_explicit) \
    KF_ATOMIC(space, scope, atomic_max, atomic_fetch_max_explicit) \
    KF_ATOMIC(space, scope, atomic_or, atomic_fetch_or_explicit) \
    KF_ATOMIC(space, scope, atomic_xor, atomic_fetch_xor_explicit)
KF_ATOMICS(__global, memory_scope_device)
KF_ATOMICS(__local, memory_scope_work_group)
#define KF_UPDATE(name, x, i, v) kf_##name(&(x)[i], v)
#define KF_CELL(x, i) ((volatile __global atomic_int*) &(x)[i])
#define KF_LOAD(x, i) atomic_load_explicit(KF_CELL(x, i), memory_order_relaxed, memory_scope_device)
#define KF_STORE(x, i, v) atomic_store_explicit(KF_CELL(x, i), v, memory_order_relaxed, memory_scope_device)
#define KF_FENCE atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device)
#else
#define KF_UPDATE(name, x, i, v) name(&(x)[i], v)
#define KF_LOAD(x, i) (((volatile __global int*) (x))[i])
#define KF_STORE(x, i, v) (KF_LOAD(x, i) = (v))
// OpenCL 1.2 promises no order between groups, but NVIDIA's GPUs have an instruction for it.
#ifdef cl_nv_pragma_unroll
#define KF_FENCE asm volatile("membar.gl;" ::: "memory")
#endif
#endif

#define atomicAdd(x, i, v) KF_UPDATE(atomic_add, x, i, v)
#define atomicMin(x, i, v) KF_UPDATE(atomic_min, x, i, v)
#define atomicMax(x, i, v) KF_UPDATE(atomic_max, x, i, v)
#define atomicOr(x, i, v) KF_UPDATE(atomic_or, x, i, v)
#define atomicXor(x, i, v) KF_UPDATE(atomic_xor, x, i, v)

// For generated code.
#define KF_BODY static inline __attribute__((always_inline))
#define KF_GLOBAL __global
#define KF_LOCAL __local
#define KF_GROUP_MEMORY __local
#define KF_ALIGNED __attribute__((aligned(16)))

KF_OVERLOAD int kf_popcount(int v) { return popcount(v); }
KF_OVERLOAD int kf_popcount(long v) { return (int) popcount(v); }
KF_OVERLOAD int kf_ctz(int v) { return popcount(~(uint) v & ((uint) v - 1)); }
KF_OVERLOAD int kf_ctz(long v) { return (int) popcount(~(ulong) v & ((ulong) v - 1)); }
KF_OVERLOAD int ushr(int v, int by) { return (int) ((uint) v >> by); }
KF_OVERLOAD long ushr(long v, int by) { return (long) ((ulong) v >> by); }
// Some drivers define their built-in functions as macros.
#undef popcount
#undef ctz
#define popcount kf_popcount
#define ctz kf_ctz
