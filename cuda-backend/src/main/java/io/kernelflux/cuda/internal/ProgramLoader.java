package io.kernelflux.cuda.internal;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import java.nio.ByteBuffer;
import jcuda.Pointer;

/** Takes a kernel from the cache or the compiler to one GPU. Blocking, and safe to share. */
record ProgramLoader(Gpu gpu, Toolchain toolchain, KernelCache cache) {
  Program load(KernelCode code) {
    CacheKey key = toolchain.cacheKey(code, gpu.architecture());
    return cache.load(key, image -> loadImage(code, image)).orElseGet(() -> compile(code, key));
  }

  private Program compile(KernelCode code, CacheKey key) {
    byte[] image = toolchain.compiler().compile(code, gpu.architecture());
    Program program = loadImage(code, image);
    cache.store(key, () -> image);
    return program;
  }

  private Program loadImage(KernelCode code, byte[] image) {
    byte[] whole =
        code.needs() == KernelCode.Needs.DEVICE_RUNTIME
            ? Linker.link(image, requireNonNull(toolchain.deviceRuntime(), "the device runtime"))
            : image;
    // Loading can wait for running kernels, and JCuda stalls the collector while it holds an array.
    Pointer offHeap = Pointer.to(ByteBuffer.allocateDirect(whole.length).put(0, whole));
    return new CudaProgram(code, offHeap, gpu.info().processors());
  }
}
