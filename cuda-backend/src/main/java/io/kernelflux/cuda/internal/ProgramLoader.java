package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static java.util.Objects.requireNonNull;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_CUBIN;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_LIBRARY;
import static jcuda.driver.JCudaDriver.cuLinkAddData;
import static jcuda.driver.JCudaDriver.cuLinkAddFile;
import static jcuda.driver.JCudaDriver.cuLinkComplete;
import static jcuda.driver.JCudaDriver.cuLinkCreate;
import static jcuda.driver.JCudaDriver.cuLinkDestroy;

import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.driver.CUlinkState;
import jcuda.driver.JITOptions;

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
    // Loading can wait for running kernels, and JCuda stalls the collector while it holds an array.
    Pointer offHeap = Pointer.to(ByteBuffer.allocateDirect(image.length).put(0, image));
    if (code.needs() != KernelCode.Needs.DEVICE_RUNTIME) {
      return new CudaProgram(code, offHeap, gpu.info().processors());
    }
    CUlinkState linker = new CUlinkState();
    check("cuLinkCreate", cuLinkCreate(new JITOptions(), linker));
    return CudaErrors.makeThenDiscard(
        () -> new CudaProgram(code, link(linker, offHeap, image.length), gpu.info().processors()),
        () -> check("cuLinkDestroy", cuLinkDestroy(linker)),
        Program::unload);
  }

  /** The image joined with the device runtime. It lives as long as the linker does. */
  private Pointer link(CUlinkState linker, Pointer image, int bytes) {
    String runtime = requireNonNull(toolchain.deviceRuntime(), "the device runtime").getPath();
    check(
        "cuLinkAddData",
        cuLinkAddData(linker, CU_JIT_INPUT_CUBIN, image, bytes, "kernel", new JITOptions()));
    check("cuLinkAddFile", cuLinkAddFile(linker, CU_JIT_INPUT_LIBRARY, runtime, new JITOptions()));
    Pointer linked = new Pointer();
    check("cuLinkComplete", cuLinkComplete(linker, linked, new long[1]));
    return linked;
  }
}
