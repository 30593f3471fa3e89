package io.kernelflux.dec.internal;

import static io.kernelflux.internal.check.KnownAnswers.requireClose;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Simulation;
import io.kernelflux.internal.check.KnownAnswers;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/**
 * The exterior calculus's part of a device's check. On the unit sphere the Laplacian of the height
 * is minus twice the height, which gives each answer up to the mesh's error.
 */
public final class DecAnswers implements KnownAnswers {
  private static final double MESH_ERROR = 3e-3;

  @Override
  public String part() {
    return "dec";
  }

  @Override
  public List<Test> testsFor(DeviceInfo device) {
    return List.of(
        new Test("a Poisson solve", true, DecAnswers::solve),
        new Test("the heat equation", true, DecAnswers::diffuse));
  }

  private static Mono<?> solve(Device device) {
    Field height = height(Mesh.icosphere(3), 1);
    return Dec.on(device)
        .evaluate("poisson(f)", Map.of("f", height))
        .doOnNext(solution -> requireHeightTimes(-0.5, solution));
  }

  private static Mono<?> diffuse(Device device) {
    Simulation heat =
        Simulation.of(Map.of("u", height(Mesh.icosphere(3), 1)), 1e-3, 100)
            .withRate("u", "laplacian(u)");
    return Dec.on(device)
        .simulate(heat)
        .last()
        .doOnNext(last -> requireHeightTimes(Math.exp(-2 * 0.1), last.field("u")));
  }

  private static void requireHeightTimes(double factor, Field actual) {
    requireClose(actual.values(), height(actual.mesh(), factor).values(), MESH_ERROR);
  }

  private static Field height(Mesh sphere, double factor) {
    return Field.atVertices(sphere, (x, y, z) -> factor * z);
  }
}
