package io.kernelflux.conformance;

import org.junit.jupiter.api.extension.ExtendWith;

/** All topics, on one device. */
@ExtendWith(Watchdog.class)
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
        FaultTests,
        IndexKernelTests,
        LanguageTests,
        KernelTests,
        LeakTests,
        LeaseTests,
        LoopTests,
        MemoryTests,
        NativeAccessTests,
        QecTests,
        ReductionTests,
        SchedulerTests,
        SignalTests,
        StabilizerTests,
        StressTests,
        TableauRaceTests,
        TensorTests {}
