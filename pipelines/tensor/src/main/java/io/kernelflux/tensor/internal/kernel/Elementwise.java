package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.Launch;
import io.kernelflux.tensor.Complex;
import java.util.List;

/** The steps that need no table, since the layout stays as it is. */
public final class Elementwise implements Step {
  /** The value is the input itself. */
  public static final Step IDENTITY = new Elementwise();

  private static final Variants ADD = new Variants(kernel -> kernel, "add.kernel");
  private static final Variants SCALE = new Variants(kernel -> kernel, "scale.kernel");

  private Elementwise() {}

  public static Launch scale(DeviceData target, Complex factor) {
    Update update = new Update(target, Complex.ZERO, factor);
    return SCALE
        .of(target.type())
        .over(target.elements())
        .with(update.real(factor.re()), update.real(factor.im()), target.buffer());
  }

  @Override
  public Launch launch(List<DeviceData> inputs, Update update) {
    DeviceData source = inputs.get(0);
    return ADD.of(update.target().type())
        .over(source.elements())
        .with(update.after(source.buffer(), source.parts()));
  }

  @Override
  public long bytes() {
    return 0;
  }
}
