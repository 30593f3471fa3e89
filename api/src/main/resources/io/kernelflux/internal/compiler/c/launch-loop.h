// Runs a chunk of a loop's iterations from the device, with CUDA's tail launches. They run in order
// once this kernel has ended: each phase, and then this kernel again, which so sees their flag.
// Launch:  one lane.
#define KF_PHASE(phase, groups, lanes, ...) \
    phase<<<groups, lanes, 0, cudaStreamTailLaunch>>>(__VA_ARGS__);

KERNEL void kf_loop(KF_PHASE_PARAMETERS, KF_GLOBAL int* kf_control, int kf_count, int kf_expected,
                    int kf_patience, long kf_limit, int kf_first) {
    int stopped = kf_control[kf_first & 1];
    if (stopped != 0) kf_control[~kf_first & 1] = stopped;
    if (stopped != 0 || kf_count == 0 || kf_control[KF_FAILURE] != 0) return;

    KF_PHASES
    kf_loop<<<1, 1, 0, cudaStreamTailLaunch>>>(
        KF_PHASE_ARGUMENTS, kf_control, kf_count - 1, kf_expected, kf_patience, kf_limit, kf_first + 1);
    int error = cudaGetLastError();
    if (error != 0) kf_control[KF_FAILURE] = error;
}
