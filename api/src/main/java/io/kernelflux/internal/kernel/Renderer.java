package io.kernelflux.internal.kernel;

import io.kernelflux.internal.compiler.c.EntryPoints;
import io.kernelflux.internal.spi.Dialect;
import io.kernelflux.internal.spi.KernelCode;
import java.util.ArrayList;
import java.util.List;

/** Renders a kernel, or the phases of a loop, when a back end asks. Compared by value. */
public final class Renderer implements KernelCode.Body {
  private final List<KernelDefinition> kernels;
  private final List<Object> identity = new ArrayList<>();

  /** Kept, since a device looks its program up at each launch. */
  private final int hash;

  Renderer(List<KernelDefinition> kernels) {
    this.kernels = kernels;
    kernels.forEach(kernel -> identity.addAll(kernel.identity()));
    this.hash = identity.hashCode();
  }

  /** The kernel of a launch, or of a phase. */
  public static KernelDefinition kernelOf(KernelCode code) {
    return ((Renderer) code.body()).kernels.get(0);
  }

  /** Whether any of its kernels has checks. */
  public static boolean isChecked(KernelCode code) {
    return ((Renderer) code.body()).kernels.stream().anyMatch(KernelDefinition::isChecked);
  }

  @Override
  public String render(KernelCode code, Dialect dialect, int lanes) {
    VendorCode vendor = kernels.get(0).substitutes().vendor();
    if (vendor != null) {
      return vendor.render(code.name(), dialect);
    }
    // These launches have one lane, whatever their kernels have.
    boolean keepsLanes =
        dialect.loopsOverLanes() || code.needs() == KernelCode.Needs.DEVICE_RUNTIME;
    int most = keepsLanes ? Integer.MAX_VALUE : lanes;
    return EntryPoints.render(
        code, kernels.stream().map(kernel -> kernel.parse(most)).toList(), dialect, lanes);
  }

  @Override
  public boolean loopsOverLanes(KernelCode code) {
    KernelDefinition first = kernels.get(0);
    // The device's own loop over indices serves, but for what IndexLoop is there for.
    boolean gains = !first.isIndexed() || first.isChecked() || first.hasAxes();
    return code.needs() == KernelCode.Needs.DEVICE_FENCE
        || (gains && first.substitutes().vendor() == null);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Renderer that && identity.equals(that.identity);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
