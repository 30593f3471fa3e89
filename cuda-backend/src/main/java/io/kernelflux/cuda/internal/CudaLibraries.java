package io.kernelflux.cuda.internal;

import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.vendor.VendorBlas;
import io.kernelflux.internal.vendor.VendorLapack;
import io.kernelflux.internal.vendor.VendorLibraries;
import java.util.Optional;

/** Offers cuBLAS and cuSOLVER, where they are installed. */
public final class CudaLibraries implements VendorLibraries {
  @Override
  public boolean serves(DeviceInfo device) {
    return device.id().startsWith(CudaBackend.NAME + ":");
  }

  @Override
  public Optional<VendorBlas> blas() {
    return ToolkitLibrary.CUBLAS
        .findOrWarn("Large products run in kernelflux's own kernel")
        .map(Cublas::new);
  }

  @Override
  public Optional<VendorLapack> lapack() {
    return ToolkitLibrary.CUSOLVER
        .findOrWarn("Large blocks are factorized on the host")
        .map(Cusolver::new);
  }
}
