package io.kernelflux.internal.kernel;

import io.kernelflux.Kernel;
import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.spi.Dialect;

/** A kernel's source in one back end's own language, which is compiled as it is. */
public record VendorCode(Kernel.Language language, String text) {
  /** The error for a device that does not take it. */
  public KernelCompileException refusal(String kernel, String device) {
    return new KernelCompileException(
        "Kernel %s is written in %s, which \"%s\" cannot run.".formatted(kernel, language, device));
  }

  String render(String kernel, Dialect dialect) {
    if (!dialect.language().equals(language == Kernel.Language.OPENCL ? "OpenCL" : "CUDA")) {
      throw refusal(kernel, dialect.device());
    }
    return text;
  }
}
