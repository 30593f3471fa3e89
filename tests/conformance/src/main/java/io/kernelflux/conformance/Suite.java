package io.kernelflux.conformance;

/** All topics, on one device. */
abstract class Suite extends DeviceFixture
    implements AnalysisTests,
        BarrierTests,
        BatchTests,
        BufferTests,
        CacheTests,
        CircuitTests,
        ClosingTests,
        ColdnessTests,
        DecTests,
        IndexKernelTests,
        KernelTests,
        LeakTests,
        LeaseTests,
        LoopTests,
        MemoryTests,
        NativeAccessTests,
        ReductionTests,
        SchedulerTests,
        SignalTests,
        StabilizerTests,
        StressTests,
        TableauRaceTests,
        TensorTests {}
