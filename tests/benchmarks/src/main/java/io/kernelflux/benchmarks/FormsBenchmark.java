package io.kernelflux.benchmarks;

import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import reactor.core.publisher.Mono;

/** The other forms and what is read off them, beside the standard form of the same dense state. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class FormsBenchmark extends OnDevice {
  @Param("jvm/1")
  public String on;

  @Param("4096")
  public int qubits;

  @Param({"STANDARD", "RREF", "STIM", "GOTTESMAN", "CLIPPED", "entropy", "entropies", "check"})
  public String operation;

  private Tableau state;
  private DeviceTableau tableau;
  private Mono<?> work;

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {
    state = Tableau.random(qubits, 1);
    tableau = await(Stabilizers.on(device).upload(state));
    work =
        switch (operation) {
          case "entropy" -> tableau.entropy(IntStream.range(0, qubits / 2).toArray());
          case "entropies" -> tableau.entropies();
          case "check" -> tableau.check();
          default ->
              tableau.canonicalize(CanonicalOptions.defaults().withForm(Form.valueOf(operation)));
        };
  }

  @Setup(Level.Invocation)
  public void restore() {
    tableau.overwrite(state).block();
  }

  @Benchmark
  public Object run() {
    return await(work);
  }
}
